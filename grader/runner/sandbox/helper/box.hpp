#pragma once

#include <optional>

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

/// Puts the parts of the sandbox together, as the isolation level asks.
class Box {
public:
    /// Confines the calling process for good.
    Box(protocol::Setup setup, std::vector<Fd> cgroup_folders);

    /// The clone flags for each run's init.
    int init_namespaces() const;
    /// In init: the work that need not wait for an order.
    void prepare();
    /// In init. If not, the order needs a new one.
    bool can_take(const protocol::RunMessage& request) const { return !folders_ || reuse_->suits(request); }
    /// In init. Anything that arrives on `channel` cancels the run.
    RunResult run(const protocol::RunMessage& request, std::vector<Fd>& fds, int channel);
    /// In init, after a run. False if it must take no other.
    bool make_ready_again() { return folders_ && reuse_->make_ready(); }
    /// In init, before it ends.
    void clean_up() { folders_.reset(); }
    /// In the helper, for the case that an init was killed before it could end its run.
    void kill_leftovers() const;

private:
    bool has_namespaces() const { return setup_.isolation == Isolation::namespaces; }
    void load_filters();
    const RunFilter* filter(bool shares_host_files) const;
    std::uint64_t process_backstop(const RunLimits& limits) const;

    protocol::Setup setup_;
    cpu_set_t all_cores_ = allowed_cores();
    /// As init sees it, which under namespaces is 0.
    pid_t helper_ = 0;
    Fd child_events_;
    bool traces_runs_ = false;
    std::optional<RunCgroup> cgroup_;
    std::optional<Workspace> workspace_;
    /// Kept between runs only under namespaces.
    std::optional<Workspace::Run> folders_;
    std::optional<NamespaceReuse> reuse_;
    std::optional<Landlock> landlock_;
    std::optional<FileView> view_;
    std::optional<RunFilter> filter_;
    /// Under namespaces, for a run that is given a descriptor from the host, which leads past the read-only
    /// mounts.
    std::optional<RunFilter> filter_for_host_files_;
    Launcher launcher_;
};

}  // namespace grader::runner::helper
