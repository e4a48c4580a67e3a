#pragma once

#include "runner/sandbox/sandbox.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {

using namespace std::chrono_literals;

struct SandboxKind {
    std::string name;
    runner::Isolation isolation;
    bool uses_cgroups;
    int newest_landlock_abi = 1000;
};

inline void PrintTo(const SandboxKind& kind, std::ostream* out) {
    *out << kind.name;
}

/// Each test of this fixture runs once for each isolation level and way of limiting.
class EverySandbox : public ::testing::TestWithParam<SandboxKind> {
protected:
    void SetUp() override;

    /// Returns a request to run the probe program (probe/probe.cpp).
    static runner::RunRequest probe(std::vector<std::string> arguments);
    runner::RunOutcome run(const runner::RunRequest& request) { return sandbox_->run(request); }
    runner::RunOutcome run(std::vector<std::string> arguments) { return run(probe(std::move(arguments))); }

    /// Returns whether the probe reports that its action was refused.
    bool is_refused(std::vector<std::string> arguments) {
        return run(std::move(arguments)).result.exited_with(1);
    }
    /// Returns whether the same action works without a sandbox, which shows that a refusal is the sandbox's
    /// doing.
    static bool works_unconfined(std::vector<std::string> arguments);

    /// Writes a file that anyone may read and change, so that only the sandbox stands in the way.
    std::string open_file(const std::string& name, std::string_view content = "secret") const;
    /// Returns text for a command line, by which a test can find its own processes.
    std::string marker() const { return files.path("marker"); }

    runner::Host& host() { return *host_; }

    TestFolder files;

private:
    std::optional<runner::Host> host_;
    std::optional<runner::Sandbox> sandbox_;
};

}  // namespace grader::testing
