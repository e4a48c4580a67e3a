// This file measures `grade` on classes of 300 and 3,000 students with 30 tests: how busy the cores are, the
// time of a rerun, the growth in time, and the memory.
#include <fmt/core.h>

#include <random>

#include "base/files.hpp"
#include "base/text.hpp"
#include "bench.hpp"

namespace bench {
namespace {

constexpr int tests_of_the_class = 30;

void write_class_problem(const fs::path& folder) {
    std::mt19937 random(1);
    for (int test = 0; test < tests_of_the_class; ++test) {
        const int count = 10 * (test + 1);
        std::string input = fmt::format("{}\n", count);
        std::uint64_t sum = 0;
        for (int number = 0; number < count; ++number) {
            const std::uint64_t value = random() % (test < 25 ? 1000 : 1'000'000'000);
            input += fmt::format("{} ", value);
            sum += value;
        }
        const std::string name = fmt::format("{}/{}", test < 2 ? "sample" : "secret", test);
        grader::write_file_atomically(folder / (name + ".in"), input + "\n");
        grader::write_file_atomically(folder / (name + ".ans"), fmt::format("{}\n", sum));
    }
}

/// Writes a student's hand-in. A tenth of the hand-ins are in Python, and a tenth overflow. No two compile to
/// the same program, or the cache would reuse their runs.
void write_hand_in(const fs::path& folder, int student, int version) {
    const int own = 1'000'000 + 10 * student + version;
    const std::string python =
        fmt::format("if int(input()) != {}:\n    print(sum(map(int, input().split())))\n", own);
    const std::string c = fmt::format(
        "#include <stdio.h>\nint main(void) {{\n  int n, x;\n  {} sum = 0;\n  if (scanf(\"%d\", &n) != 1 || "
        "n == {}) return 1;\n"
        "  while (scanf(\"%d\", &x) == 1) sum += x;\n  printf(\"%lld\\n\", (long long)sum);\n}}\n",
        student % 10 == 5 ? "int" : "long long", own);
    const bool is_python = student % 10 == 0;
    grader::write_file_atomically(
        folder / fmt::format("student{0}_{0}_{1}_sum.{2}", student, student + 5000, is_python ? "py" : "c"),
        is_python ? python : c);
}

struct ClassRun {
    double seconds = 0;
    double busy_percent = 0;
    double megabytes = 0;
};

ClassRun grade_once(const fs::path& folder, const std::string& name) {
    ClassRun run;
    const Ticks before = Ticks::now();
    run.seconds = seconds_for([&] {
        run.megabytes = spawn_and_measure_memory({built_program("grader"), "grade", folder / "sum",
                                                  folder / name, "--output", folder / (name + "-grades")});
    });
    const Ticks spent = Ticks::now() - before;
    run.busy_percent = 100 * spent.busy / (spent.busy + spent.idle);
    return run;
}

ClassRun grade_afresh(const fs::path& folder, int count) {
    const std::string name = std::to_string(count);
    fs::remove_all(folder / "cache");
    for (int student = 1; student <= count; ++student) write_hand_in(folder / name, student, 0);
    return grade_once(folder, name);
}

}  // namespace

std::vector<Row> class_speed(const fs::path& folder) {
    write_class_problem(folder / "sum");
    const ClassRun small = grade_afresh(folder, 300);
    int version = 0;
    const auto change_one = [&] { write_hand_in(folder / "300", 1, ++version); };
    const double again =
        race(5, {{"again", [&] { grade_once(folder, "300"); }, 1, change_one}}).front().seconds;
    const ClassRun large = grade_afresh(folder, 3000);
    using enum Row::Goal;
    return {{"grade 300 students: cores busy", small.busy_percent, "%", at_least, 90,
             fmt::format("{:.1f} s", small.seconds)},
            {"one hand-in changed / first run", 100 * again / small.seconds, "%", at_most, 3,
             fmt::format("{:.2f} s", again)},
            {"time per student, 3,000 / 300", large.seconds / small.seconds / 10, "x", at_most, 1.2,
             fmt::format("{:.0f} s", large.seconds)},
            {"the grader's own memory at 3,000", large.megabytes, "MB", at_most, 300,
             fmt::format("{:.0f} MB at 300", small.megabytes)}};
}

}  // namespace bench
