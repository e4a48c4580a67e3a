#include "runner/sandbox/helper/launcher.hpp"

#include <fcntl.h>
#include <linux/sched.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstring>

#include "runner/sandbox/cores.hpp"
#include "runner/sandbox/helper/landlock.hpp"
#include "runner/sandbox/helper/workspace.hpp"

namespace grader::runner::helper {

struct Launcher::Report {
    int exec_error = 0;
    int listener = -1;
    std::array<char, 256> fault{};
};

namespace {

constexpr rlim_t max_open_files = 1024;

std::vector<char*> c_strings(const std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
    pointers.push_back(nullptr);
    return pointers;
}

void lower_limit(__rlimit_resource resource, rlim_t value) {
    rlimit limit{value, value};
    if (::setrlimit(resource, &limit) == 0) return;
    // The user's own hard limit is lower still. grader warns of that, and the lower limit applies.
    ::getrlimit(resource, &limit);
    limit.rlim_cur = limit.rlim_max;
    checked(::setrlimit(resource, &limit), "cannot set a resource limit");
}

/// Sets a limit that the program may raise itself. That suits the stack, which the memory limit bounds
/// anyway.
void set_soft_limit(__rlimit_resource resource, rlim_t value) {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    limit.rlim_cur = std::min(value, limit.rlim_max);
    checked(::setrlimit(resource, &limit), "cannot set a resource limit");
}

/// RLIMIT_AS is not set. It breaks the JVM and sanitizers, and would turn running out of memory into a crash.
void set_resource_limits(const LaunchPlan& plan) {
    const RunLimits& limits = plan.limits;
    // watcher.cpp enforces the CPU limit, and RLIMIT_CPU is only a backstop. It is four times as high,
    // because the kernel counts it in clock ticks, which can overstate the time greatly on a crowded core.
    lower_limit(RLIMIT_CPU,
                4 * static_cast<rlim_t>(std::chrono::ceil<std::chrono::seconds>(limits.cpu).count()) + 1);
    set_soft_limit(RLIMIT_STACK, limits.stack);
    // RLIMIT_FSIZE allows one byte more than the limit, so that an excess can be detected. It applies to
    // scratch files too, so the larger of the two limits is used.
    if (limits.output > 0) lower_limit(RLIMIT_FSIZE, std::max(limits.output, limits.scratch) + 1);
    if (plan.process_backstop > 0) lower_limit(RLIMIT_NPROC, plan.process_backstop);
    // A limit of 1 also stops a core dump that would be piped to a collector, which a limit of 0 does not.
    lower_limit(RLIMIT_CORE, 1);
    lower_limit(RLIMIT_NOFILE, max_open_files);
}

void place_descriptors(const LaunchPlan& plan) {
    // The seccomp listener had to be made in the descriptor table that is shared with init. From here on,
    // this process needs its own table.
    if (plan.filter != nullptr)
        checked(::close_range(lent_fd, ~0U, CLOSE_RANGE_UNSHARE | CLOSE_RANGE_CLOEXEC),
                "cannot close descriptors");
    for (int stream = 0; stream < 3; ++stream) {
        checked(::dup2(plan.streams.at(static_cast<std::size_t>(stream)), stream), "cannot pass a stream");
    }
    // The FIFOs are first copied to higher numbers, because their final numbers may be those of other
    // descriptors of the plan.
    std::array<int, max_shared_fifos> copies{};
    const int end = first_fifo_fd + static_cast<int>(plan.fifos.size());
    for (std::size_t index = 0; index < plan.fifos.size(); ++index)
        copies.at(index) = checked(::fcntl(plan.fifos[index], F_DUPFD_CLOEXEC, end), "cannot pass a FIFO");
    if (plan.lent >= 0) checked(::dup2(plan.lent, lent_fd), "cannot pass a lent file");
    for (int fd = first_fifo_fd; fd < end; ++fd)
        checked(::dup2(copies.at(static_cast<std::size_t>(fd - first_fifo_fd)), fd), "cannot pass a FIFO");
}

void confine_self(const LaunchPlan& plan, int& listener) {
    checked(::setpgid(0, 0), "cannot start a process group");
    checked(::prctl(PR_SET_PDEATHSIG, SIGKILL), "cannot tie the program to init");
    checked(::fchdir(plan.working_folder), "cannot enter the working folder");
    keep_to_cores(plan.cores);
    // A container may forbid this call, which the snapshot's own code then notices.
    if (plan.has_fixed_addresses) ::personality(ADDR_NO_RANDOMIZE);
    if (plan.landlock_ruleset >= 0) Landlock::restrict_self(plan.landlock_ruleset);
    if (plan.is_traced) checked(::ptrace(PTRACE_TRACEME, 0, 0L, 0L), "cannot trace the program");
    if (plan.filter != nullptr) listener = plan.filter->load();
    // The process joins the cgroup as late as it can, so that the setup is not charged to the program.
    if (plan.cgroup != nullptr) plan.cgroup->join();
    place_descriptors(plan);
    set_resource_limits(plan);
    sigset_t none;
    ::sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
}

/// Starts `body` in a v2 cgroup. Moving a process there afterwards could take many milliseconds.
template <class Body>
pid_t fork_into_cgroup(int cgroup, int flags, Body body) {
    clone_args arguments{};
    arguments.flags = static_cast<std::uint64_t>(flags) | CLONE_VFORK | CLONE_INTO_CGROUP;
    arguments.exit_signal = SIGCHLD;
    arguments.cgroup = static_cast<std::uint64_t>(cgroup);
    const long pid = checked(::syscall(SYS_clone3, &arguments, sizeof arguments), "cannot start in a cgroup");
    if (pid == 0) {
        body();
        ::_exit(0);
    }
    return static_cast<pid_t>(pid);
}

}  // namespace

Launcher::Launcher() {
    void* page = ::mmap(nullptr, sizeof(Report), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED) throw_errno("cannot map shared memory");
    report_ = new (page) Report;
}

Launcher::~Launcher() {
    ::munmap(report_, sizeof(Report));
}

Launched Launcher::launch(const LaunchPlan& plan) {
    const std::vector<char*> arguments = c_strings(plan.arguments);
    const std::vector<char*> environment = c_strings(plan.environment);
    *report_ = {};
    const auto become_program = [&] {
        try {
            confine_self(plan, report_->listener);
            if (plan.arguments.empty()) return;
            ::syscall(SYS_execve, arguments[0], arguments.data(), environment.data(),
                      plan.filter != nullptr ? plan.filter->exec_token() : 0);
            report_->exec_error = errno;
        } catch (const std::exception& error) {
            std::strncpy(report_->fault.data(), error.what(), report_->fault.size() - 1);
        }
    };
    Launched launched;
    launched.started = std::chrono::steady_clock::now();
    const int cgroup = plan.cgroup != nullptr ? plan.cgroup->folder_to_clone_into() : -1;
    const int flags = plan.filter != nullptr ? CLONE_FILES : 0;
    launched.pid = cgroup >= 0 ? fork_into_cgroup(cgroup, flags, become_program)
                               : call_in_child(stack_, flags, become_program);
    launched.listener = Fd(report_->listener);
    if (report_->fault[0] != '\0') {
        ::waitpid(launched.pid, nullptr, 0);
        throw std::runtime_error(report_->fault.data());
    }
    launched.exec_error = report_->exec_error;
    return launched;
}

bool Launcher::succeeds_in_child(bool (*attempt)()) {
    bool has_succeeded = false;
    ::waitpid(call_in_child(stack_, 0, [&] { has_succeeded = attempt(); }), nullptr, 0);
    return has_succeeded;
}

}  // namespace grader::runner::helper
