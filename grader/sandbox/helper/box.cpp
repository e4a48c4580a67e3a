#include "sandbox/helper/box.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/stat.h>

#include <algorithm>

#include "sandbox/helper/identity.hpp"
#include "sandbox/helper/namespaces.hpp"
#include "sandbox/helper/processes.hpp"
#include "sandbox/helper/watcher.hpp"

namespace grader::helper {
namespace {

/// The descriptors of an order, by name; -1 for those that it lacks.
struct OrderFds {
    OrderFds(const protocol::Order& order, const std::vector<Fd>& fds) {
        std::size_t next = 0;
        const auto take_if = [&](bool present) { return present ? fds.at(next++).get() : -1; };
        for (int& stream : streams) stream = take_if(true);
        program = take_if(order.brings_program);
        files = take_if(order.brings_files);
        collected = take_if(!order.collect.empty());
        lent = take_if(!order.lent_name.empty());
    }

    std::array<int, 3> streams{};
    int program;
    int files;
    int collected;
    int lent;
};

std::vector<std::string> full_environment(std::vector<std::string> environment, const std::string& scratch) {
    for (const std::string& fallback : {"HOME=" + scratch, "TMPDIR=" + scratch, std::string("LANG=C.UTF-8"),
                                        std::string("PATH=/usr/local/bin:/usr/bin:/bin")}) {
        const std::string name = fallback.substr(0, fallback.find('=') + 1);
        const auto is_set = [&](const std::string& variable) { return variable.starts_with(name); };
        if (std::ranges::none_of(environment, is_set)) environment.push_back(fallback);
    }
    return environment;
}

}  // namespace

Box::Box(protocol::Setup setup, std::vector<Fd> cgroup_folders) : setup_(std::move(setup)) {
    ::umask(022);
    if (has_namespaces()) {
        reuse_.emplace();
        enter_namespaces(setup_.view, setup_.user);
        workspace_.emplace(Workspace::in_namespaces());
    } else {
        if (setup_.isolation == Isolation::landlock) {
            // Opened as the user who started us, who can reach more than the sandbox's own user.
            landlock_.emplace(setup_.view, setup_.newest_landlock_abi);
            become_user(setup_.user);
            drop_capabilities();
        }
        workspace_.emplace(Workspace::in_folder(setup_.folder));
        helper_pidfd_ = open_pidfd(::getpid());
        checked(::prctl(PR_SET_CHILD_SUBREAPER, 1), "cannot adopt orphans");
    }
    // A program shares our user id, and must not look into our memory or descriptors.
    checked(::prctl(PR_SET_DUMPABLE, 0), "cannot shield the helper");
    checked(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "cannot renounce privileges");
    if (setup_.limiting != Limiting::watch) cgroup_.emplace(setup_.limiting, std::move(cgroup_folders));
    if (setup_.isolation == Isolation::none) return;
    // Only read-only mounts protect a file's mode and times.
    FilterOptions options{.may_change_metadata = false,
                          .may_truncate_by_name = !landlock_ || landlock_->guards_truncation(),
                          .refer_signals = landlock_ && !landlock_->guards_signals()};
    strict_filter_.emplace(options);
    options.may_change_metadata = true;
    if (has_namespaces()) lenient_filter_.emplace(options);
    load_allowlist();
}

int Box::init_namespaces() const {
    return has_namespaces() ? CLONE_NEWPID | CLONE_NEWNS | CLONE_NEWIPC : 0;
}

void Box::prepare() {
    if (has_namespaces()) {
        // When an init dies, the kernel kills its whole namespace.
        checked(::prctl(PR_SET_PDEATHSIG, SIGKILL), "cannot tie init to the helper");
        mount_proc();
    } else {
        checked(::prctl(PR_SET_CHILD_SUBREAPER, 1), "cannot adopt orphans");
    }
}

RunResult Box::run(const protocol::Order& order, std::vector<Fd>& fds, int channel) {
    keep_to_cores(order.inits_core ? only_core(*order.inits_core) : all_cores_);
    const OrderFds given(order, fds);
    const RunLimits& limits = order.command.limits;
    if (given.program >= 0) workspace_->shelve(order.shelf, given.program);
    if (!folders_) {
        folders_.emplace(*workspace_, order, given.files);
        if (reuse_) reuse_->begin(order);
    }
    const Workspace::Run& folders = *folders_;
    if (cgroup_) cgroup_->prepare(limits);
    const Fd ruleset =
        landlock_ ? landlock_->ruleset(folders.program(), given.lent, folders.scratch()) : Fd();

    const Launched program = launcher_.launch({
        .arguments = order.command.arguments,
        .environment = full_environment(order.command.environment, folders.scratch()),
        .limits = limits,
        .process_backstop = process_backstop(limits),
        .working_folder = folders.working_folder(),
        .streams = given.streams,
        .lent = given.lent,
        .cores = order.programs_core ? only_core(*order.programs_core) : all_cores_,
        .cgroup = cgroup_ ? &*cgroup_ : nullptr,
        .landlock_ruleset = ruleset.get(),
        .filter = filter(given.lent >= 0 || limits.output == 0),
    });
    running_group_ = program.pid;
    // Whoever is at the other end of a pipe must see it close when the program closes it.
    for (Fd& stream : std::span(fds).first(2)) {
        if (::lseek(stream.get(), 0, SEEK_CUR) < 0) stream = Fd();
    }
    const RunResult result = watch({
        .program = program,
        .limits = limits,
        .isolation = setup_.isolation,
        .cgroup = cgroup_ ? &*cgroup_ : nullptr,
        .outputs = {fds[1].get(), fds[2].get()},
        .cancel_on = {channel, helper_pidfd_.get()},
        .folders = folders,
    });
    running_group_ = 0;
    if (result.ended_by_itself()) folders.check_disk();
    // A run that was stopped may have left more than can be carried. Only a checker's notes are wanted then.
    const bool ran_out_of_time = result.ending == Ending::cpu_limit || result.ending == Ending::wall_limit;
    if (given.collected >= 0 && (result.ended_by_itself() || (ran_out_of_time && order.collect != ".")))
        folders.collect(order.collect, given.collected);
    if (!reuse_) clear_up();
    return result;
}

void Box::kill_leftovers() const {
    if (!has_namespaces() && running_group_ > 0) ::kill(-running_group_, SIGKILL);
}

const RunFilter* Box::filter(bool shares_host_files) const {
    // A descriptor from the host leads past the read-only mounts.
    if (lenient_filter_ && !shares_host_files) return &*lenient_filter_;
    return strict_filter_ ? &*strict_filter_ : nullptr;
}

std::uint64_t Box::process_backstop(const RunLimits& limits) const {
    // RLIMIT_NPROC counts by user. Where that user is ours alone, the only others are the helper, this
    // run's init, and earlier ones that are still ending.
    constexpr std::uint64_t our_own_processes = 4;
    if (has_namespaces() || setup_.user != 0) return limits.tasks + our_own_processes;
    return cgroup_ ? 0 : limits.tasks + tasks_on_machine();
}

}  // namespace grader::helper
