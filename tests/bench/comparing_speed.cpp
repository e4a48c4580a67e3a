// This file times the whole `grader compare` command on 50 MB, against cmp on two identical files of that
// size.
#include <fmt/core.h>

#include <random>

#include "base/files.hpp"
#include "base/text.hpp"
#include "bench.hpp"

namespace bench {
namespace {

constexpr std::size_t compared_size = 50'000'000;

struct ComparedTexts {
    std::string name;
    std::string answer;
    std::string output;
    std::vector<std::string> flags;
    double target;
};

/// Returns numbers below 10^9, five to a line.
std::string random_integers() {
    std::mt19937_64 random(1);
    std::string text;
    for (int count = 1; text.size() < compared_size; ++count)
        text += fmt::format("{}{}", random() % 1'000'000'000, count % 5 == 0 ? '\n' : ' ');
    return text;
}

/// Returns an answer, and an output whose values differ within the tolerance and have one more decimal.
ComparedTexts random_floats() {
    std::mt19937_64 random(2);
    std::uniform_real_distribution<double> value(-1000, 1000);
    std::uniform_real_distribution<double> error(1e-8, 9e-7);
    ComparedTexts texts{"floats within tolerance", "", "", {"float_tolerance", "1e-6"}, 5};
    while (texts.answer.size() < compared_size) {
        const double exact = value(random);
        texts.answer += fmt::format("{:.8f}\n", exact);
        texts.output += fmt::format("{:.9f}\n", exact + (random() % 2 == 0 ? 1 : -1) * error(random));
    }
    return texts;
}

void race_on(const ComparedTexts& texts, const fs::path& folder, bool has_kattis, std::vector<Row>& rows) {
    const fs::path answer = folder / "answer";
    const fs::path output = folder / "output";
    const fs::path copy = folder / "copy";
    grader::write_file_atomically(answer, texts.answer);
    grader::write_file_atomically(output, texts.output);
    grader::write_file_atomically(copy, texts.answer);
    const auto with_flags = [&](std::vector<std::string> command) {
        command.insert(command.end(), texts.flags.begin(), texts.flags.end());
        return command;
    };
    const auto with_kattis = [&] {
        if (status_of(with_flags({"default_validator", "/dev/null", answer, folder}), output) != 42)
            throw std::runtime_error("default_validator does not accept the output");
    };
    std::vector<Candidate> candidates = {
        {"cmp", [&] { spawn({"cmp", answer, copy}); }},
        {"grader", [&] { spawn(with_flags({built_program("grader"), "compare", answer, output})); }}};
    if (has_kattis) candidates.push_back({"default_validator", with_kattis});
    const std::vector<Median> medians = race(7, candidates);
    rows.push_back(ratio("comparing " + texts.name + " / cmp", medians[1], medians[0], Row::Goal::at_most,
                         texts.target));
    if (has_kattis)
        rows.push_back(ratio("Kattis' default_validator on the same / cmp", medians[2], medians[0]));
}

}  // namespace

std::vector<Row> comparing_speed(const fs::path& folder) {
    const bool has_kattis = is_on_path("default_validator");
    const std::string integers = random_integers();
    std::vector<Row> rows;
    race_on({"identical integers", integers, integers, {}, 1}, folder, has_kattis, rows);
    race_on({"integers in other white space", integers, grader::replace_all(integers, "\n", " \r\n"), {}, 2},
            folder, has_kattis, rows);
    race_on(random_floats(), folder, has_kattis, rows);
    return rows;
}

}  // namespace bench
