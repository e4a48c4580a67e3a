// This file times the whole `grader judge` command on many tiny tests, against starting the same program
// without a judge.
#include <fmt/core.h>

#include <optional>

#include "base/files.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "bench.hpp"

namespace bench {
namespace {

constexpr int test_count = 1000;
constexpr int tests_for_a_peer = 100;

/// Sets up one of isolate's numbered boxes with a program in it.
class IsolateBox {
public:
    explicit IsolateBox(const fs::path& program) {
        const fs::path said = program.parent_path() / "isolate-box";
        spawn({"isolate", number, "--init"}, "/dev/null", said);
        fs::copy_file(program, fs::path(grader::trim(grader::read_file(said))) / "box/program");
    }
    IsolateBox(const IsolateBox&) = delete;
    IsolateBox& operator=(const IsolateBox&) = delete;
    ~IsolateBox() {
        try {
            spawn({"isolate", number, "--cleanup"});
        } catch (const std::exception& error) {
            std::fprintf(stderr, "bench: %s\n", error.what());
        }
    }

    static std::vector<std::string> command() {
        return {"isolate", number, "--silent", "--time=2", "--mem=2000000", "--run", "--", "./program"};
    }

private:
    /// The id is far from the low ids, which a real judge on this machine might be using.
    static constexpr const char* number = "--box-id=917";
};

}  // namespace

std::vector<Row> cost_per_test(const fs::path& folder) {
    const fs::path problem = folder / "problem";
    write_sum_tests(problem, test_count);
    const std::string usual = build_c(folder / "sum", sum_source);
    const std::string linked_statically = build_c(folder / "sum-static", sum_source, true);

    const auto judging = [&](const char* name, const std::string& submission, const char* slots) {
        const std::vector<std::string> command = {
            built_program("grader"), "judge", problem, submission, "-j", slots, "--rerun"};
        spawn(command);
        return Candidate{name, [=] { spawn(command); }, test_count};
    };
    const auto spawning = [&](const char* name, const std::vector<std::string>& command, int count) {
        const auto spawn_each = [=] {
            for (int test = 0; test < count; ++test) spawn(command, problem / fmt::format("{}.in", test));
        };
        return Candidate{name, spawn_each, count};
    };
    const auto spawn_two_at_once = [&] {
        grader::parallel_for(test_count, 2, [&](std::size_t test) {
            spawn({linked_statically}, problem / fmt::format("{}.in", test));
        });
    };
    std::vector<Candidate> candidates = {
        judging("grader", usual, "1"),           spawning("bare", {usual}, test_count),
        judging("grader", usual + ".c", "1"),    spawning("bare", {linked_statically}, test_count),
        judging("two slots", usual + ".c", "2"), {"two at once", spawn_two_at_once, test_count},
    };
    const std::size_t first_peer = candidates.size();
    if (is_on_path("bwrap")) {
        candidates.push_back(spawning(
            "bwrap",
            {"bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev", usual},
            tests_for_a_peer));
    }
    std::optional<IsolateBox> box;
    if (is_on_path("isolate")) {
        box.emplace(usual);
        candidates.push_back(spawning("isolate", IsolateBox::command(), tests_for_a_peer));
    }
    const std::vector<Median> medians = race(9, candidates);

    using enum Row::Goal;
    std::vector<Row> rows = {
        ratio("cost per test / bare spawn, dynamically linked", medians[0], medians[1], at_most, 1.6),
        ratio("cost per test / bare spawn, statically linked", medians[2], medians[3], at_most, 1.6)};
    if (grader::available_cores() > 1) {
        rows.push_back(ratio("tests a second, two slots / one", medians[2], medians[4], at_least, 1.8));
        rows.push_back(ratio("bare spawns a second, two at once / one", medians[3], medians[5]));
    }
    for (std::size_t peer = first_peer; peer < medians.size(); ++peer)
        rows.push_back(
            ratio(medians[peer].name + " / bare spawn, dynamically linked", medians[peer], medians[1]));
    return rows;
}

}  // namespace bench
