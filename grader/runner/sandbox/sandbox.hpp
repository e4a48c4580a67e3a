// The sandbox runs one program under limits, away from the rest of the machine. It knows nothing of verdicts.
//
// A Host is what this machine offers, found out once. Each Sandbox on it keeps a helper process (helper/) and
// runs one program at a time. Files cross the border only as bundles and descriptors, never as paths.
#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <stop_token>

#include "base/blob.hpp"
#include "runner/sandbox/host.hpp"
#include "runner/sandbox/run.hpp"

namespace grader::runner {

/// A large file of the host that a program may read without a copy being made.
struct LentFile {
    /// Its name in the working folder.
    std::string name;
    /// Must not be writable by anyone.
    std::filesystem::path path;
};

struct RunRequest {
    Command command;
    /// A bundle of which the working folder gets a fresh copy. The helper keeps it for the next runs.
    Blob program{};
    /// A bundle that is copied into the working folder.
    Blob files{};
    std::optional<LentFile> lent{};
    Blob input{};
    /// Connects the grader's own standard streams, instead of `input` and captured output.
    bool pass_streams = false;
    /// Pipes for standard input and output instead. They are taken from here, so that the other ends see them
    /// close exactly when the program closes them.
    std::array<Fd, 2>* pipes = nullptr;
    /// Brings back this file of the working folder, or the files beneath this folder; "." for all, empty for
    /// none. Files of `program` that were not changed stay behind.
    std::string collect{};
    /// Keeps it on this core.
    std::optional<unsigned> core{};
};

struct RunOutcome {
    RunResult result;
    Blob output{};
    Blob errors{};
    /// A bundle, if it was asked for.
    Blob files{};
};

class HelperProcess;

class Sandbox {
public:
    explicit Sandbox(Host& host);
    Sandbox(Sandbox&&) noexcept;
    ~Sandbox();

    /// Throws Cancelled, or an exception if the sandbox itself fails. Either way nothing is left running.
    RunOutcome run(const RunRequest& request, const std::stop_token& stop = {});
    /// Like run(), but a request to stop is just another ending.
    RunOutcome run_until(const RunRequest& request, const std::stop_token& stop);

private:
    Host* host_;
    std::unique_ptr<HelperProcess> helper_;
};

}  // namespace grader::runner
