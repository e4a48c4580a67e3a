// This file measures how the time and the grader's own memory grow with ten times the tests, and with ten
// times the output.
#include <fmt/core.h>

#include "base/files.hpp"
#include "bench.hpp"

namespace bench {
namespace {

/// This C program prints as many ten-byte lines as its input says. With an argument, it ends each with a
/// space instead of a line break.
constexpr const char* printer_source = R"(#include <stdio.h>
#include <string.h>
int main(int count, char** words) {
    static char block[100000];
    long lines;
    if (scanf("%ld", &lines) != 1) return 1;
    for (int at = 0; at < 100000; at += 10) memcpy(block + at, count > 1 ? "123456789 " : "123456789\n", 10);
    for (; lines > 0; lines -= 10000) fwrite(block, 1, sizeof block, stdout);
}
)";

void race_sizes(const std::string& name, const std::array<fs::path, 2>& problems, const std::string& source,
                std::vector<Row>& rows) {
    std::array<std::vector<double>, 2> megabytes;
    const auto judging = [&](std::size_t size) {
        const auto judge = [&, size] {
            megabytes.at(size).push_back(
                spawn_and_measure_memory({built_program("grader"), "judge", problems.at(size), source,
                                          "--rerun", "--time-limit", "30"}));
        };
        return Candidate{problems.at(size).filename(), judge};
    };
    const std::vector<Median> medians = race(3, {judging(0), judging(1)});
    const double less = median_of(megabytes[0]);
    const double more = median_of(megabytes[1]);
    rows.push_back(ratio("time, " + name, medians[1], medians[0], Row::Goal::at_most, 11));
    rows.push_back({"the grader's own memory, " + name, more / less, "x", Row::Goal::at_most, 2,
                    fmt::format("{:.1f} MB; {:.1f} MB", more, less)});
}

}  // namespace

std::vector<Row> growth(const fs::path& folder) {
    std::vector<Row> rows;
    const std::array many_tests = {folder / "1000", folder / "10000"};
    for (const fs::path& problem : many_tests) write_sum_tests(problem, std::stoi(problem.filename()));
    race_sizes("10,000 tests / 1,000", many_tests, build_c(folder / "sum", sum_source) + ".c", rows);

    const std::string printer = build_c(folder / "printer", printer_source);
    const std::array long_outputs = {folder / "100MB", folder / "1000MB"};
    for (const fs::path& problem : long_outputs) {
        grader::write_file_atomically(problem / "1.in",
                                      fmt::format("{}\n", 100'000 * std::stoi(problem.filename())));
        spawn({printer, "spaces"}, problem / "1.in", problem / "1.ans");
    }
    race_sizes("1 GB of output / 100 MB", long_outputs, printer + ".c", rows);
    return rows;
}

}  // namespace bench
