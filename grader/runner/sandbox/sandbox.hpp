// This file runs one program under limits, away from the rest of the machine. It knows nothing of verdicts.
//
// A Host finds out once what the machine offers. Each Sandbox keeps a helper process, which helper/main.cpp
// describes, and runs one program at a time. Files enter and leave as bundles and descriptors, never as
// paths.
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

/// A LentFile is a large file of the host that a program may read without a copy being made.
struct LentFile {
    /// The file has this name in the working folder.
    std::string name;
    /// This file must be read-only for every user.
    std::filesystem::path path;
};

struct RunRequest {
    Command command;
    /// The working folder gets a fresh copy of this bundle. The helper keeps the bundle for later runs.
    Blob program{};
    /// The working folder gets a copy of this bundle too. Its files win over the program's files of the same
    /// name.
    Blob files{};
    std::optional<LentFile> lent{};
    Blob input{};
    /// If this is true, the program gets grader's own standard streams, and `input` is not used.
    bool pass_streams = false;
    /// If this is set, the two pipes become standard input and output. The run takes the descriptors out of
    /// the array, so that the other ends see the pipes close exactly when the program closes them.
    std::array<Fd, 2>* pipes = nullptr;
    /// If this is true, standard output and standard error are pipes. They are otherwise files, which are
    /// faster, but lose their content when a script writes "> /dev/stderr".
    bool writes_to_pipes = false;
    /// This file or subfolder of the working folder is returned in RunOutcome::files. "." means everything,
    /// and an empty name means nothing. Files of `program` that were not changed are left out.
    std::string collect{};
    /// If this is set, the program is pinned to this core.
    std::optional<unsigned> core{};
    /// The program inherits these O_PATH descriptors of FIFOs, and may open each for reading or writing.
    std::vector<int> fifos{};
    /// If this is not empty, the program inherits it in place of a lent file, and its addresses are not
    /// randomised. See snapshot/snapshots.hpp.
    Blob snapshot{};
};

struct RunOutcome {
    RunResult result;
    Blob output{};
    Blob errors{};
    /// This bundle holds the files that `collect` asked for.
    Blob files{};
};

class HelperProcess;

class Sandbox {
public:
    explicit Sandbox(Host& host);
    Sandbox(Sandbox&&) noexcept;
    ~Sandbox();

    /// Throws Cancelled on a request to stop, and another exception if the sandbox itself fails. In both
    /// cases nothing is left running.
    RunOutcome run(const RunRequest& request, const std::stop_token& stop = {});
    /// Acts like run(), but reports a request to stop as Ending::cancelled.
    RunOutcome run_until(const RunRequest& request, const std::stop_token& stop);
    /// Returns the folder of the host in which the next run takes place. It is empty under namespaces.
    std::string folder();

private:
    HelperProcess& current_helper();

    Host* host_;
    std::unique_ptr<HelperProcess> helper_;
};

}  // namespace grader::runner
