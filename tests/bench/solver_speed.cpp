// This file times the reference solvers against the textbook methods, as whole processes on random full-size
// boards.
#include <fmt/format.h>

#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>

#include "bench.hpp"

namespace bench {
namespace {

/// The C++ standard fixes this engine's output, so every machine times the same boards.
using BoardRandom = std::mt19937;

struct SolverRace {
    std::string problem;
    /// There must be enough boards that starting a process is a small part of the faster solver's time.
    int boards = 0;
    std::string (*random_board)(BoardRandom&) = nullptr;
    std::string end_marker;
    double target = 0;
};

std::string rows_of(const std::string& cells, std::size_t side) {
    std::string text;
    for (std::size_t i = 0; i < cells.size(); ++i) text += {cells[i], (i + 1) % side == 0 ? '\n' : ' '};
    return text;
}

std::string random_curling_board(BoardRandom& random) {
    std::string cells(400, '0');
    for (char& cell : cells) cell = random() % 4 == 0 ? '1' : '0';
    const std::size_t start = random() % cells.size();
    cells[start] = '2';
    cells[(start + 1 + random() % (cells.size() - 1)) % cells.size()] = '3';
    return "20 20\n" + rows_of(cells, 20);
}

std::string random_floodit_board(BoardRandom& random) {
    std::string cells(64, '0');
    for (char& cell : cells) cell = static_cast<char>('0' + random() % 6);
    return "8\n" + rows_of(cells, 8);
}

void write_boards(const SolverRace& race, const fs::path& path) {
    BoardRandom random(1);
    std::ofstream file(path);
    for (int i = 0; i < race.boards; ++i) file << race.random_board(random);
    if (!(file << race.end_marker << std::flush)) throw std::runtime_error("cannot write " + path.string());
}

std::string answers_in(const fs::path& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
}

Row run_race(const SolverRace& race, const fs::path& folder) {
    constexpr int rounds = 5;
    const fs::path input = folder / (race.problem + ".in");
    write_boards(race, input);

    const std::string textbook = "textbook-" + race.problem;
    const std::string reference = "reference-" + race.problem;
    const auto candidate = [&](const std::string& name) {
        return Candidate{name, [&, name] { spawn({built_program(name)}, input, folder / name); }};
    };
    const std::vector<Median> medians = bench::race(rounds, {candidate(textbook), candidate(reference)});

    const std::string answers = answers_in(folder / reference);
    if (answers.empty() || answers != answers_in(folder / textbook)) {
        throw std::runtime_error(
            fmt::format("{} and {} disagree on {}", reference, textbook, input.string()));
    }
    return ratio(race.problem + ": textbook / reference", medians[0], medians[1], Row::Goal::at_least,
                 race.target);
}

}  // namespace

std::vector<Row> solver_speed(const fs::path& folder) {
    return {run_race({"curling", 20'000, random_curling_board, "0 0\n", 50}, folder),
            run_race({"floodit", 2000, random_floodit_board, "0\n", 500}, folder)};
}

}  // namespace bench
