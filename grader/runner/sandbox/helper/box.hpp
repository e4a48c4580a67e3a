#pragma once

#include <optional>

#include "base/checked_value.hpp"
#include "runner/sandbox/cores.hpp"
#include "runner/sandbox/helper/cgroup.hpp"
#include "runner/sandbox/helper/file_view.hpp"
#include "runner/sandbox/helper/landlock.hpp"
#include "runner/sandbox/helper/launcher.hpp"
#include "runner/sandbox/helper/reuse.hpp"
#include "runner/sandbox/helper/seccomp.hpp"
#include "runner/sandbox/helper/workspace.hpp"
#include "runner/sandbox/protocol.hpp"

namespace grader::runner::helper {

/// A Box combines the parts of the sandbox that the isolation level needs. Its constructor and
/// kill_leftovers() run in the helper, and the functions that handle a request run in init, the helper's
/// child that supervises a run (see main.cpp).
class Box {
public:
    /// Confines the calling process for good.
    Box(protocol::Setup setup, std::vector<Fd> cgroup_folders);

    /// Returns the clone flags for the namespaces of each init.
    int init_namespaces() const;
    /// Does the part of init's setup that need not wait for a request.
    void prepare();
    /// Returns false if the request needs a new init.
    bool can_take(const protocol::RunMessage& request) const {
        return !folders_ || checked_value(reuse_).suits(request);
    }
    /// Carries out one run. Anything that arrives on `channel` cancels the run.
    RunResult run(const protocol::RunMessage& request, std::vector<Fd>& fds, int channel);
    /// Prepares this init for another run. Returns false if it must not take another.
    bool make_ready_again() { return folders_ && checked_value(reuse_).make_ready(); }
    /// Removes the run's folders. Init calls this before it exits.
    void clean_up() { folders_.reset(); }
    /// Kills the processes of a run whose init was killed before it could do so.
    void kill_leftovers() const;

private:
    bool has_namespaces() const { return setup_.isolation == Isolation::namespaces; }
    void load_filters();
    const RunFilter* filter(bool shares_host_files) const;
    std::uint64_t process_backstop(const RunLimits& limits) const;

    protocol::Setup setup_;
    cpu_set_t all_cores_ = allowed_cores();
    /// This is the helper's pid as init sees it, which is 0 in a pid namespace.
    pid_t helper_ = 0;
    Fd child_events_;
    bool traces_runs_ = false;
    std::optional<RunCgroup> cgroup_;
    std::optional<Workspace> workspace_;
    /// The folders are kept from one run to the next only under namespaces.
    std::optional<Workspace::Run> folders_;
    std::optional<NamespaceReuse> reuse_;
    std::optional<Landlock> landlock_;
    std::optional<FileView> view_;
    std::optional<RunFilter> filter_;
    /// Under namespaces, this stricter filter serves a run that is given a descriptor from the host. Such a
    /// descriptor bypasses the read-only mounts.
    std::optional<RunFilter> filter_for_host_files_;
    Launcher launcher_;
};

}  // namespace grader::runner::helper
