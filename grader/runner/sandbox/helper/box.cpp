#include "runner/sandbox/helper/box.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <stdexcept>

#include "base/checked_value.hpp"
#include "runner/sandbox/helper/identity.hpp"
#include "runner/sandbox/helper/namespaces.hpp"
#include "runner/sandbox/helper/processes.hpp"
#include "runner/sandbox/helper/watcher.hpp"

namespace grader::runner::helper {
namespace {

/// RequestFds names the descriptors that came with a request. A descriptor that is absent is -1.
struct RequestFds {
    RequestFds(const protocol::RunMessage& request, const std::vector<Fd>& fds) {
        std::size_t next = 0;
        const auto take_if = [&](bool present) { return present ? fds.at(next++).get() : -1; };
        for (int& stream : streams) stream = take_if(true);
        program = take_if(request.brings_program);
        files = take_if(request.brings_files);
        collected = take_if(!request.collect.empty());
        lent = take_if(!request.lent_name.empty() || request.brings_snapshot);
        while (fifos.size() < request.fifo_count) fifos.push_back(take_if(true));
    }

    std::array<int, 3> streams{};
    int program;
    int files;
    int collected;
    int lent;
    std::vector<int> fifos;
};

std::vector<std::string> full_environment(std::vector<std::string> environment, const std::string& scratch) {
    for (const std::string& fallback :
         {"HOME=" + scratch, "TMPDIR=" + scratch, std::string("USER=") + account_name,
          std::string("LOGNAME=") + account_name, std::string("LANG=C.UTF-8"),
          std::string("PATH=/usr/local/bin:/usr/bin:/bin")}) {
        const std::string name = fallback.substr(0, fallback.find('=') + 1);
        const auto is_set = [&](const std::string& variable) { return variable.starts_with(name); };
        if (std::ranges::none_of(environment, is_set)) environment.push_back(fallback);
    }
    return environment;
}

Fd signalfd_for_children() {
    sigset_t signals;
    ::sigemptyset(&signals);
    ::sigaddset(&signals, SIGCHLD);
    return Fd(checked(::signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC), "cannot wait for processes"));
}

bool can_be_traced() {
    return ::ptrace(PTRACE_TRACEME, 0, 0L, 0L) == 0;
}

}  // namespace

Box::Box(protocol::Setup setup, std::vector<Fd> cgroup_folders)
    : setup_(std::move(setup)), child_events_(signalfd_for_children()) {
    ::umask(022);
    if (has_namespaces()) {
        reuse_.emplace();
        enter_namespaces(setup_.view, setup_.user);
        workspace_.emplace(Workspace::in_namespaces());
        view_.emplace(workspace_->scratch());
    } else {
        // The exposed paths are opened before changing user, because grader's user can reach more than the
        // sandbox's user.
        if (setup_.isolation == Isolation::landlock)
            landlock_.emplace(setup_.view, setup_.newest_landlock_abi);
        become_user(setup_.user);
        if (landlock_ || setup_.user != 0) drop_capabilities();
        workspace_.emplace(Workspace::in_folder(setup_.folder));
        write_account_files(setup_.folder + "/etc", workspace_->scratch());
        view_.emplace(workspace_->scratch(), setup_.view, setup_.folder + "/etc");
        if (landlock_) view_->make_listings(setup_.view, setup_.folder + "/etc");
        helper_ = ::getpid();
        checked(::prctl(PR_SET_CHILD_SUBREAPER, 1), "cannot adopt orphans");
    }
    // A program shares the helper's user id, and must not look into the helper's memory or descriptors.
    checked(::prctl(PR_SET_DUMPABLE, 0), "cannot shield the helper");
    checked(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "cannot renounce privileges");
    if (setup_.limiting != Limiting::watch) cgroup_.emplace(setup_.limiting, std::move(cgroup_folders));
    if (setup_.isolation != Isolation::none) load_filters();
}

void Box::load_filters() {
    const bool may_trace = (landlock_ || !cgroup_) && launcher_.succeeds_in_child(can_be_traced);
    traces_runs_ = may_trace && !cgroup_;
    FilterOptions options{.has_listener = launcher_.succeeds_in_child(can_get_listener),
                          .is_traced = traces_runs_,
                          .supervises_paths = landlock_.has_value(),
                          .supervises_signals = landlock_ && !landlock_->guards_signals(),
                          .supervises_metadata = landlock_.has_value()};
    // Reading a path from the program's memory takes the same permission as tracing.
    if (landlock_ && !may_trace) throw std::runtime_error("this machine forbids ptrace");
    if (landlock_ && !options.has_listener)
        throw std::runtime_error("the container's manager has taken seccomp's user notification");
    filter_.emplace(options);
    options.supervises_metadata = true;
    if (has_namespaces()) filter_for_host_files_.emplace(options);
    load_allowlist(options);
}

int Box::init_namespaces() const {
    return has_namespaces() ? CLONE_NEWPID | CLONE_NEWNS | CLONE_NEWIPC : 0;
}

void Box::prepare() {
    if (has_namespaces()) {
        // Init must die with the helper. The kernel then kills everything in init's pid namespace.
        checked(::prctl(PR_SET_PDEATHSIG, SIGKILL), "cannot tie init to the helper");
        mount_proc();
    } else {
        checked(::prctl(PR_SET_CHILD_SUBREAPER, 1), "cannot adopt orphans");
    }
    // From this working folder, init can open its descriptors by name even after hide_init(). See link_to().
    checked(::chdir("/proc/self/fd"), "cannot enter /proc");
}

RunResult Box::run(const protocol::RunMessage& request, std::vector<Fd>& fds, int channel) {
    keep_to_cores(request.inits_core ? only_core(*request.inits_core) : all_cores_);
    const RequestFds given(request, fds);
    const RunLimits& limits = request.command.limits;
    if (given.program >= 0) checked_value(workspace_).unpack_program(request.program_slot, given.program);
    if (!folders_) {
        folders_.emplace(checked_value(workspace_), request, given.files);
        if (reuse_) reuse_->begin(request, folders_->has_copies());
    }
    Workspace::Run& folders = *folders_;
    if (cgroup_) cgroup_->prepare(limits);
    const Fd ruleset = landlock_ ? landlock_->ruleset(checked_value(view_).scratch(), given.fifos) : Fd();
    GivenFiles given_files{{FileId::of(given.streams[0]), FileId::of(given.lent)},
                           {FileId::of(given.streams[1]), FileId::of(given.streams[2])}};
    for (const int fifo : given.fifos) given_files.writable.push_back(FileId::of(fifo));

    const Launched program = launcher_.launch({
        .arguments = request.command.arguments,
        .environment = full_environment(request.command.environment, checked_value(view_).scratch()),
        .limits = limits,
        .process_backstop = process_backstop(limits),
        .working_folder = folders.working_folder(),
        .streams = given.streams,
        .lent = given.lent,
        .fifos = given.fifos,
        .cores = request.programs_core ? only_core(*request.programs_core) : all_cores_,
        .cgroup = cgroup_ ? &*cgroup_ : nullptr,
        .landlock_ruleset = ruleset.get(),
        .filter = filter(given.lent >= 0 || !given.fifos.empty() || limits.output == 0),
        .is_traced = traces_runs_,
        .has_fixed_addresses = request.brings_snapshot,
    });
    // Init closes its own copies of pipes, so that the other end sees a pipe close when the program closes
    // it.
    for (Fd& stream : std::span(fds).first(2)) {
        if (::lseek(stream.get(), 0, SEEK_CUR) < 0) stream = Fd();
    }
    RunProcesses processes(program.pid);
    Supervisor supervisor(program.listener.get(), checked_value(view_), processes, folders.usage(),
                          given_files);
    RunResult result = watch({
        .program = program,
        .limits = limits,
        .isolation = setup_.isolation,
        .cgroup = cgroup_ ? &*cgroup_ : nullptr,
        .outputs = {fds[1].get(), fds[2].get()},
        .cancel_on = channel,
        .helper = helper_,
        .child_events = child_events_.get(),
        .processes = processes,
        .scratch = folders.usage(),
        .supervisor = supervisor,
    });
    if (result.ended_by_itself()) folders.check_disk();
    // A run that was stopped may have left more than fits into a bundle. Files are then collected only after
    // a timeout, and only from a specific file or subfolder, such as a checker's feedback folder.
    const bool ran_out_of_time = result.ending == Ending::cpu_limit || result.ending == Ending::wall_limit;
    if (given.collected >= 0 && (result.ended_by_itself() || (ran_out_of_time && request.collect != ".")) &&
        !folders.collect(request.collect, given.collected) && result.ended_by_itself()) {
        result.ending = Ending::output_limit;
        result.code = ENOSPC;
    }
    if (!reuse_) clean_up();
    return result;
}

void Box::kill_leftovers() const {
    // The processes of a killed init have become the helper's children, unless its pid namespace ended them.
    while (::waitpid(-1, nullptr, has_namespaces() ? 0 : WNOHANG) >= 0) {
        if (!has_namespaces()) kill_children();
    }
}

const RunFilter* Box::filter(bool shares_host_files) const {
    if (filter_for_host_files_ && shares_host_files) return &*filter_for_host_files_;
    return filter_ ? &*filter_ : nullptr;
}

std::uint64_t Box::process_backstop(const RunLimits& limits) const {
    // RLIMIT_NPROC counts all processes of a user. Where the sandbox has a user to itself, the only processes
    // besides the run are the helper, this init, and earlier inits that are still exiting.
    constexpr std::uint64_t our_own_processes = 4;
    if (has_namespaces() || setup_.user != 0) return limits.tasks + our_own_processes;
    // A cgroup or a tracer counts this run alone. RLIMIT_NPROC is then left as it is, so that other runs of
    // the same user cannot make this run fail.
    return cgroup_ || traces_runs_ ? 0 : limits.tasks + tasks_on_machine();
}

}  // namespace grader::runner::helper
