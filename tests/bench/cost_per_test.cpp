// The whole `grader judge` command on many tiny tests, against starting the same program without a judge.
#include <fmt/core.h>

#include "base/files.hpp"
#include "bench.hpp"
#include "language/toolchain.hpp"

namespace bench {
namespace {

constexpr int test_count = 1000;

constexpr const char* sum_source = R"(#include <stdio.h>
int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) == 2) printf("%d\n", a + b);
}
)";

}  // namespace

std::vector<Row> cost_per_test(const std::filesystem::path& folder) {
    const std::filesystem::path problem = folder / "problem";
    const auto input_of = [&](int test) { return problem / fmt::format("{}.in", test); };
    for (int test = 0; test < test_count; ++test) {
        grader::write_file_atomically(input_of(test), fmt::format("{} 7\n", test));
        grader::write_file_atomically(problem / fmt::format("{}.ans", test), fmt::format("{}\n", test + 7));
    }
    const std::string source = folder / "sum.c";
    const std::string usual = folder / "sum";
    const std::string linked_statically = folder / "sum-static";
    grader::write_file_atomically(source, sum_source);
    spawn({"gcc", "-O2", "-o", usual, source});
    spawn({"gcc", "-O2", "-static", "-s", "-o", linked_statically, source});

    const auto judging = [&](const std::string& submission) {
        return [=] { spawn({built_program("grader"), "judge", problem, submission, "-j", "1", "--rerun"}); };
    };
    const auto spawning = [&](const std::vector<std::string>& command) {
        return [=] {
            for (int test = 0; test < test_count; ++test) spawn(command, input_of(test));
        };
    };
    std::vector<std::function<void()>> contenders = {judging(usual), spawning({usual}), judging(source),
                                                     spawning({linked_statically})};
    const bool has_bwrap = !grader::find_on_path("bwrap").empty();
    if (has_bwrap)
        contenders.emplace_back(spawning(
            {"bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev", usual}));
    const std::vector<double> seconds = interleaved_medians(5, contenders);

    const auto detail = [&](std::size_t judged, const char* other, std::size_t compared) {
        return fmt::format("per test: grader {:.3f} ms, {} {:.3f} ms", seconds[judged] * 1000 / test_count,
                           other, seconds[compared] * 1000 / test_count);
    };
    std::vector<Row> rows = {
        {"cost per test / bare spawn, dynamically linked", seconds[0] / seconds[1], "x", Row::Goal::at_most,
         2.5, detail(0, "bare", 1)},
        {"cost per test / bare spawn, statically linked", seconds[2] / seconds[3], "x", Row::Goal::at_most,
         2.5, detail(2, "bare", 3)},
    };
    if (has_bwrap) {
        rows.push_back({"bwrap --unshare-all / cost per test", seconds[4] / seconds[0], "x",
                        Row::Goal::at_least, 3, detail(0, "bwrap", 4)});
    } else {
        fmt::print("bwrap is not on PATH, so it is not compared\n");
    }
    return rows;
}

}  // namespace bench
