// Commands that have next to nothing to do, against starting a trivial C program.
#include "bench.hpp"

namespace bench {

std::vector<Row> starting_speed(const fs::path& folder) {
    constexpr int starts = 20;
    write_sum_tests(folder / "problem", 30);
    const std::string sum = build_c(folder / "sum", sum_source);
    const auto starting = [&](const char* name, const std::vector<std::string>& command) {
        spawn(command);
        const auto start_each = [=] {
            for (int start = 0; start < starts; ++start) spawn(command);
        };
        return Contender{name, start_each, starts};
    };
    const std::vector<Median> medians =
        race(21, {starting("bare", {sum}), starting("--version", {built_program("grader"), "--version"}),
                  starting("judge", {built_program("grader"), "judge", folder / "problem", sum + ".c"})});
    return {ratio("grader --version / bare spawn", medians[1], medians[0], Row::Goal::at_most, 5),
            ratio("judge of a cached submission, 30 tests / bare spawn", medians[2], medians[0],
                  Row::Goal::at_most, 30)};
}

}  // namespace bench
