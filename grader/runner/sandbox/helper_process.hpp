#pragma once

#include <sys/types.h>

#include <array>
#include <optional>
#include <vector>

#include "base/temporary_folder.hpp"
#include "runner/sandbox/protocol.hpp"
#include "runner/sandbox/sandbox.hpp"

namespace grader::runner {

class CgroupHome;

inline constexpr const char* helper_was_killed =
    "the sandbox helper was killed, as happens when the machine runs out of memory";

/// Starts a sandbox helper, and returns its pid. `channel` becomes grader's end of the socket pair.
pid_t spawn_helper(Fd& channel);

/// A HelperProcess is grader's end of one sandbox helper, with the folder and the cgroups that were made for
/// it.
class HelperProcess {
public:
    /// Starts a helper, and fills in the setup's user and folder. `cgroups` is null under Limiting::watch.
    HelperProcess(protocol::Setup setup, const CgroupHome* cgroups);
    HelperProcess(const HelperProcess&) = delete;
    HelperProcess& operator=(const HelperProcess&) = delete;
    ~HelperProcess();

    const protocol::VisiblePaths& view() const { return setup_.view; }
    const std::string& folder() const { return setup_.folder; }
    bool has_ended() const;
    RunOutcome run(const RunRequest& request, const std::stop_token& stop);

private:
    struct ProgramSlot {
        std::optional<Digest> program;
        std::uint64_t last_used = 0;
    };

    void start(const CgroupHome* cgroups);
    void stop();
    /// Chooses which of the helper's cache slots holds `program`, and notes in the message whether the
    /// program must be sent.
    void choose_program_slot(const Blob& program, protocol::RunMessage& message);
    RunResult await_reply() const;

    protocol::Setup setup_;
    std::optional<TemporaryFolder> folder_;
    std::vector<TemporaryFolder> cgroups_;
    Fd channel_;
    pid_t pid_ = 0;
    std::array<ProgramSlot, protocol::program_slot_count> program_slots_;
    std::uint64_t runs_ = 0;
    bool last_run_was_short_ = false;
};

}  // namespace grader::runner
