// This file times the whole `grader judge` command on one long interaction, against the same two programs on
// bare pipes.
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>

#include "base/fd.hpp"
#include "base/files.hpp"
#include "bench.hpp"
#include "runner/sandbox/shared_core.hpp"

namespace bench {
namespace {

constexpr int round_trips = 40'000;

constexpr const char* interactor_source = R"(#include <stdio.h>
int main(int count, char** words) {
    int left, reply;
    if (count < 2 || fscanf(fopen(words[1], "r"), "%d", &left) != 1) return 1;
    for (; left >= 0; --left) {
        printf("%d\n", left);
        fflush(stdout);
        if (left > 0 && (scanf("%d", &reply) != 1 || reply != left + 1)) return 43;
    }
    return 42;
}
)";

constexpr const char* replier_source = R"(#include <stdio.h>
int main(void) {
    for (int number; scanf("%d", &number) == 1 && number > 0; fflush(stdout)) printf("%d\n", number + 1);
}
)";

void talk_on_bare_pipes(const std::string& interactor, const fs::path& input, const std::string& replier) {
    std::array<int, 4> ends{};
    for (int* pipe : {ends.data(), &ends[2]}) grader::checked(::pipe2(pipe, O_CLOEXEC), "cannot make a pipe");
    const auto end = [&](std::size_t index) { return fmt::format("/proc/self/fd/{}", ends.at(index)); };
    const pid_t asking = start({interactor, input}, end(0), end(3));
    const pid_t replying = start({replier}, end(2), end(1));
    for (const int own : ends) ::close(own);
    int status = 0;
    ::waitpid(replying, nullptr, 0);
    ::waitpid(asking, &status, 0);
    if (WEXITSTATUS(status) != 42) throw std::runtime_error("the dialogue on bare pipes failed");
}

}  // namespace

std::vector<Row> dialogue_speed(const fs::path& folder) {
    const fs::path problem = folder / "problem";
    const fs::path input = problem / "data/secret/1.in";
    grader::write_file_atomically(problem / "problem.yaml",
                                  "problem_format_version: 2025-09\nname: Replies\ntype: interactive\n"
                                  "limits: {time_limit: 20}\n");
    grader::write_file_atomically(input, fmt::format("{}\n", round_trips));
    grader::write_file_atomically(problem / "data/secret/1.ans", "");
    grader::write_file_atomically(problem / "output_validator/interact.c", interactor_source);
    const std::string interactor = build_c(folder / "interact", interactor_source, true);
    const std::string replier = build_c(folder / "reply", replier_source, true);

    const auto judge = [&] { spawn({built_program("grader"), "judge", "--rerun", problem, replier + ".c"}); };
    judge();
    const auto talk = [&] { talk_on_bare_pipes(interactor, input, replier); };
    const auto talk_on_one_core = [&] {
        const grader::runner::SharedCore core;
        core.move_this_thread_there();
        talk();
    };
    const std::vector<Median> medians = race(7, {{"grader", judge, round_trips},
                                                 {"bare pipes", talk, round_trips},
                                                 {"on one core", talk_on_one_core, round_trips}});
    return {ratio("one round trip, with the transcript / bare pipes", medians[0], medians[1],
                  Row::Goal::at_most, 1.5),
            ratio("the same / bare pipes on one core, as grader has it", medians[0], medians[2])};
}

}  // namespace bench
