// These tests check what an honest program can count on in the sandbox.
#include <csignal>

#include "base/bundle.hpp"
#include "sandbox_fixture.hpp"

namespace grader::testing {

TEST_P(EverySandbox, CarriesInputOutputAndErrors) {
    for (const std::size_t size : {std::size_t{5}, std::size_t{1'000'000}}) {
        runner::RunRequest request = probe({"echo", "a remark"});
        request.input = Blob(std::string(size, 'q'));
        const runner::RunOutcome outcome = run(request);
        EXPECT_TRUE(outcome.result.exited_with(0));
        EXPECT_EQ(outcome.output.view(), request.input.view());
        EXPECT_EQ(outcome.errors.view(), "a remark");
    }
}

TEST_P(EverySandbox, ReportsTheExitStatusOrTheTrueSignal) {
    EXPECT_TRUE(run({"exit", "37"}).result.exited_with(37));
    // If a program were pid 1, it would ignore SIGTERM, and its abort() would show as SIGSEGV.
    for (const auto& [arguments, signal] :
         {std::pair{std::vector<std::string>{"raise", "15"}, SIGTERM}, {{"abort"}, SIGABRT}}) {
        const runner::RunResult result = run(arguments).result;
        EXPECT_EQ(result.ending, runner::Ending::signalled);
        EXPECT_EQ(result.code, signal);
    }
}

TEST_P(EverySandbox, TellsAFileThatCannotBeExecuted) {
    runner::RunRequest request{.command = {}, .program = Blob(pack({{"text", true, "no program"}}))};
    request.command.arguments = {"./text"};
    const runner::RunResult result = run(request).result;
    EXPECT_EQ(result.ending, runner::Ending::cannot_start);
    EXPECT_EQ(result.code, ENOEXEC);
}

TEST_P(EverySandbox, LetsAProgramOpenItsStreamsByName) {
    runner::RunRequest request = probe({"read", "/dev/stdin"});
    request.input = Blob("by name");
    EXPECT_EQ(run(request).output.view(), "by name");
    EXPECT_EQ(run({"write", "/dev/stdout"}).output.view(), "changed");
    EXPECT_TRUE(run({"write", "/dev/null"}).result.exited_with(0));
}

TEST_P(EverySandbox, KeepsAllThatAScriptWritesToPipesByName) {
    runner::RunRequest request{.command = {}, .writes_to_pipes = true};
    request.command.arguments = {
        "/bin/sh", "-c", "for n in 1 2; do echo $n >/dev/stdout; echo $n$n >/dev/stderr; done; echo 3"};
    const runner::RunOutcome outcome = run(request);
    EXPECT_EQ(outcome.output.view(), "1\n2\n3\n");
    EXPECT_EQ(outcome.errors.view(), "11\n22\n");
}

TEST_P(EverySandbox, LetsAProgramSignalItsOwnChild) {
    EXPECT_TRUE(run({"kill-child"}).result.exited_with(0));
}

TEST_P(EverySandbox, CarriesFilesInAndOut) {
    runner::RunRequest request = probe({"write", "out/new"});
    request.files = Blob(pack({{"in/given", false, "given"}}));
    request.command.folders = {"out"};
    request.collect = ".";
    EXPECT_EQ(unpack(run(request).files.view()),
              (Files{{"in/given", false, "given"}, {"out/new", false, "changed"}}));
    request.collect = "out";
    EXPECT_EQ(unpack(run(request).files.view()), (Files{{"out/new", false, "changed"}}));
}

TEST_P(EverySandbox, CanKeepTheWorkingFolderReadOnly) {
    runner::RunRequest request = probe({"write", "new"});
    request.command.may_write = false;
    EXPECT_TRUE(run(request).result.exited_with(1));
}

TEST_P(EverySandbox, KeepsProgramsApartWhenThereAreMoreThanShelves) {
    for (int round = 0; round < 12; ++round) {
        const std::string content = std::to_string(round % 6);
        runner::RunRequest request = probe({"read", "own"});
        Files program = unpack(request.program.view());
        program.push_back({"own", false, content});
        request.program = Blob(pack(program));
        EXPECT_EQ(run(request).output.view(), content);
    }
}

TEST_P(EverySandbox, LendsAFileForReadingOnly) {
    const fs::path lent = files.write("lent", "lent text", 0444);
    const auto with_lent = [&](const char* action) {
        runner::RunRequest request = probe({action, "borrowed"});
        request.lent = {"borrowed", lent};
        return run(request);
    };
    EXPECT_EQ(with_lent("read").output.view(), "lent text");
    for (const char* action : {"chmod", "write", "truncate", "truncate-on-open", "touch"}) {
        EXPECT_TRUE(with_lent(action).result.exited_with(1)) << action;
    }
    EXPECT_EQ(files.read("lent"), "lent text");
}

}  // namespace grader::testing
