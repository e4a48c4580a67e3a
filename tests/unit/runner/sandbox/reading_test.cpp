// These tests check that a program reads nothing but its own files and the system's.
#include <unistd.h>

#include "base/bundle.hpp"
#include "sandbox_fixture.hpp"

namespace grader::testing {

TEST_P(EverySandbox, CannotReadTheUsersFiles) {
    const std::string answer = open_file("package/1.ans");
    for (const std::vector<std::string>& attempt : {std::vector<std::string>{"read", answer},
                                                    {"list", files.path("package")},
                                                    {"hard-link", answer},
                                                    {"read", "/proc/self/root" + answer},
                                                    {"read", "../../../../../../../.." + answer}}) {
        EXPECT_TRUE(works_unconfined(attempt)) << attempt[0] << " " << attempt[1];
        EXPECT_TRUE(is_refused(attempt)) << attempt[0] << " " << attempt[1];
    }
}

TEST_P(EverySandbox, CannotTellTheUsersFilesFromMissingOnes) {
    open_file("package/1.ans");
    open_file("shown/package/1.ans");
    host().expose(files.path("shown"));
    host().hide(files.path("shown/package"));
    const auto answers_for = [&](const std::string& path) {
        return std::string(run({"inquire", path}).output.view());
    };
    const std::string top = files.path();
    for (const std::string& folder : {top + "/package", top + "/shown/package", top + "/shown/../package",
                                      "/proc/self/root" + top + "/package"}) {
        EXPECT_EQ(answers_for(folder + "/1.ans"), answers_for(folder + "/2.ans")) << folder;
    }
    EXPECT_EQ(answers_for(top + "/package"), answers_for(top + "/missing"));
    EXPECT_NE(answers_for(open_file("shown/tool")), answers_for(top + "/shown/missing"));
}

TEST_P(EverySandbox, CannotReadWhatIsHiddenInAnExposedFolder) {
    const std::string tool = open_file("shown/tool", "tool");
    const std::string answer = open_file("shown/package/1.ans");
    const std::string lone_file = open_file("shown/package.zip");
    const std::string inner_tool = open_file("shown/package/toolchain/tool", "inner tool");
    host().expose(files.path("shown"));
    EXPECT_EQ(run({"read", answer}).output.view(), "secret");

    host().hide(files.path("shown/package"));
    host().hide(lone_file);
    host().expose(files.path("shown/package/toolchain"));
    EXPECT_TRUE(is_refused({"read", answer}));
    EXPECT_EQ(run({"read", lone_file}).output.view(), "");
    EXPECT_EQ(run({"read", tool}).output.view(), "tool");
    EXPECT_EQ(run({"read", inner_tool}).output.view(), "inner tool");
}

TEST_P(EverySandbox, CannotReadTheUsersEnvironment) {
    ::setenv("GRADER_TEST_PASSWORD", "secret", 1);
    const std::string variables(run({"print-environment"}).output.view());
    EXPECT_THAT(variables, AllOf(HasSubstr("PATH="), Not(HasSubstr("secret"))));
    for (const char* file : {"/environ", "/cmdline", "/fd/0"}) {
        EXPECT_TRUE(is_refused({"read", "/proc/" + std::to_string(::getpid()) + file})) << file;
    }
}

TEST_P(EverySandbox, CannotLookIntoItsInit) {
    EXPECT_TRUE(is_refused({"read-parent"}));
}

TEST_P(EverySandbox, InheritsOnlyItsThreeStreams) {
    const Fd leaked(::dup(STDERR_FILENO));
    EXPECT_EQ(runner::Sandbox(host()).run(probe({"count-descriptors"})).output.view(), "3");
    EXPECT_EQ(run({"count-descriptors"}).output.view(), "3");
}

TEST_P(EverySandbox, CannotTrickTheGraderIntoFollowingALink) {
    runner::RunRequest request = probe({"symlink", open_file("1.ans"), "result"});
    request.collect = ".";
    const runner::RunOutcome outcome = run(request);
    EXPECT_TRUE(outcome.result.exited_with(0));
    EXPECT_THAT(unpack(outcome.files.view()), IsEmpty());
    EXPECT_EQ(files.read("1.ans"), "secret");
}

}  // namespace grader::testing
