// These tests check that a program cannot signal or hinder any process but its own.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "sandbox_fixture.hpp"

namespace grader::testing {
namespace {

/// A Bystander is a process of the test's own, which any of the probe's signals would kill.
class Bystander {
public:
    Bystander() : pid_(::fork()) {
        if (pid_ != 0) return;
        ::close_range(0, ~0U, 0);
        ::sleep(60);
        ::_exit(0);
    }
    Bystander(const Bystander&) = delete;
    Bystander& operator=(const Bystander&) = delete;
    ~Bystander() { end(); }

    std::string pid() const { return std::to_string(pid_); }

    /// Kills the process, and returns the signal that it died of. That is SIGKILL unless another signal came
    /// first.
    int end() {
        int status = 0;
        if (pid_ > 0 && ::kill(pid_, SIGKILL) == 0) ::waitpid(std::exchange(pid_, 0), &status, 0);
        return WTERMSIG(status);
    }

private:
    pid_t pid_;
};

}  // namespace

TEST_P(EverySandbox, CannotSignalOrHinderAnotherProcess) {
    for (const char* action : {"kill", "tgkill", "sigqueue", "sigio", "limit-other", "renice"}) {
        const Bystander control;
        EXPECT_TRUE(works_unconfined({action, control.pid()})) << action;
        Bystander bystander;
        EXPECT_TRUE(is_refused({action, bystander.pid()})) << action;
        EXPECT_EQ(bystander.end(), SIGKILL) << action;
    }
}

TEST_P(EverySandbox, CannotKillItsInit) {
    EXPECT_TRUE(is_refused({"join-parent"}));
    EXPECT_EQ(run({"kill-parent"}).result.ending, runner::Ending::exited);
    EXPECT_TRUE(run({"exit", "0"}).result.exited_with(0));
}

}  // namespace grader::testing
