// This file times `stress` against starting the same three programs without a judge, and times `generate`
// when it has nothing to do.
#include <fmt/core.h>

#include "base/files.hpp"
#include "base/parallel.hpp"
#include "bench.hpp"

namespace bench {
namespace {

constexpr unsigned case_count = 3000;

std::vector<Row> stress_speed(const fs::path& folder) {
    const fs::path problem = folder / "problem";
    const fs::path solution = problem / "submissions/accepted/solution.cpp";
    spawn({built_program("grader"), "new", "problem", problem});
    const auto build = [&](const std::string& name, const fs::path& source, const char* linking) {
        spawn({"g++", "-O2", "-w", linking, "-o", folder / name, source});
        return folder / name;
    };
    const unsigned cores = grader::available_cores();
    const auto spawning = [&](const fs::path& generator, const fs::path& solver) {
        return [=] {
            grader::parallel_for(cores, cores, [&](std::size_t core) {
                const fs::path input = folder / fmt::format("{}.in", core);
                for (unsigned seed = 0; seed < case_count / cores; ++seed) {
                    spawn({generator, "n=4", "max=4", fmt::format("seed={}", seed)}, "/dev/null", input);
                    for (int side = 0; side < 2; ++side) spawn({solver}, input);
                }
            });
        };
    };
    const auto stressing = [&] {
        spawn({built_program("grader"), "stress", problem, solution, "--generator",
               "uniform n=4 max=4 seed={seed}", "--cases", std::to_string(case_count)});
    };
    const fs::path generator = problem / "generators/uniform.cpp";
    const auto bare = [&](const std::string& prefix, const char* linking) {
        return Candidate{"bare",
                         spawning(build(prefix + "generator", generator, linking),
                                  build(prefix + "solver", solution, linking)),
                         case_count};
    };
    const std::vector<Median> medians =
        race(5, {{"grader", stressing, case_count}, bare("", "-pie"), bare("static-", "-static")});
    const auto row = [&](const char* linking, const Median& spawns) {
        return ratio(fmt::format("stress's rate / bare spawns', {} linked", linking), spawns, medians[0],
                     Row::Goal::at_least, 0.4);
    };
    return {row("dynamically", medians[1]), row("statically", medians[2])};
}

Row generate_speed(const fs::path& folder, const std::string& name,
                   const std::function<void(const fs::path&)>& make_package) {
    const fs::path problem = folder / name;
    const auto generate = [&] { spawn({built_program("grader"), "generate", problem}); };
    const auto start_afresh = [&] {
        fs::remove_all(problem);
        fs::remove_all(folder / "cache");
        make_package(problem);
    };
    const std::vector<Median> medians = race(3, {{"cold", generate, 1, start_afresh}, {"again", generate}});
    return share("generate " + name + " again / cold", medians[1], medians[0], 2);
}

void copy_floodit(const fs::path& copy) {
    for (const grader::File& file : grader::read_tree(GRADER_SOURCE_DIR "/problems/floodit")) {
        if (!file.name.starts_with("data/")) grader::write_file_atomically(copy / file.name, file.content);
    }
}

}  // namespace

std::vector<Row> workshop_speed(const fs::path& folder) {
    std::vector<Row> rows = stress_speed(folder);
    rows.push_back(generate_speed(folder, "floodit", copy_floodit));
    rows.push_back(generate_speed(folder, "template", [](const fs::path& path) {
        spawn({built_program("grader"), "new", "problem", path});
    }));
    return rows;
}

}  // namespace bench
