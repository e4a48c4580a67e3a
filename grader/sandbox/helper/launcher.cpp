#include "sandbox/helper/launcher.hpp"

#include <fcntl.h>
#include <linux/sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstring>

#include "sandbox/cores.hpp"
#include "sandbox/helper/landlock.hpp"
#include "sandbox/helper/workspace.hpp"
#include "sandbox/protocol.hpp"

namespace grader::helper {

struct Launcher::Report {
    int exec_error = 0;
    std::array<char, 256> fault{};
};

namespace {

constexpr rlim_t most_open_files = 256;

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
    // The user's own hard limit is lower still, of which the grader warns.
    ::getrlimit(resource, &limit);
    limit.rlim_cur = limit.rlim_max;
    checked(::setrlimit(resource, &limit), "cannot set a resource limit");
}

/// RLIMIT_AS is not among them: it breaks the JVM and sanitizers, and makes a crash of running out of memory.
void set_resource_limits(const LaunchPlan& plan) {
    const RunLimits& limits = plan.limits;
    // Only a backstop, since it counts whole seconds and one process.
    lower_limit(RLIMIT_CPU,
                static_cast<rlim_t>(std::chrono::ceil<std::chrono::seconds>(limits.cpu).count()) + 1);
    lower_limit(RLIMIT_STACK, limits.stack);
    // One byte more than the limit shows that it was passed.
    if (limits.output > 0) lower_limit(RLIMIT_FSIZE, limits.output + 1);
    if (plan.process_backstop > 0) lower_limit(RLIMIT_NPROC, plan.process_backstop);
    // 1 also stops a dump that would be piped to a collector, which 0 does not.
    lower_limit(RLIMIT_CORE, 1);
    lower_limit(RLIMIT_NOFILE, most_open_files);
}

void place_descriptors(const LaunchPlan& plan) {
    for (int stream = 0; stream < 3; ++stream) {
        checked(::dup2(plan.streams.at(static_cast<std::size_t>(stream)), stream), "cannot pass a stream");
    }
    checked(::close_range(lent_fd, ~0U, CLOSE_RANGE_CLOEXEC), "cannot close descriptors");
    if (plan.lent >= 0) checked(::dup2(plan.lent, lent_fd), "cannot pass a lent file");
}

void confine_self(const LaunchPlan& plan, int listener_socket) {
    checked(::setpgid(0, 0), "cannot start a process group");
    checked(::prctl(PR_SET_PDEATHSIG, SIGKILL), "cannot tie the program to init");
    checked(::fchdir(plan.working_folder), "cannot enter the working folder");
    keep_to_cores(plan.cores);
    if (plan.landlock_ruleset >= 0) Landlock::restrict_self(plan.landlock_ruleset);
    if (plan.filter != nullptr) {
        const int listener = plan.filter->load();
        if (plan.filter->refers_signals())
            protocol::send(listener_socket, "l", {&listener, listener >= 0 ? 1U : 0U});
    }
    // As late as can be, so that our own work is not charged to the program.
    if (plan.cgroup != nullptr) plan.cgroup->join();
    place_descriptors(plan);
    set_resource_limits(plan);
    sigset_t none;
    ::sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
}

/// Moving a process into a v2 cgroup can wait for many milliseconds; starting it there does not.
template <class Body>
pid_t fork_into_cgroup(int cgroup, Body body) {
    clone_args arguments{};
    arguments.flags = CLONE_VFORK | CLONE_INTO_CGROUP;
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
    std::array<int, 2> ends{-1, -1};
    if (plan.filter != nullptr && plan.filter->refers_signals()) {
        checked(::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()),
                "cannot make a socket pair");
    }
    const Fd from_child(ends[0]);
    const Fd to_init(ends[1]);

    *report_ = {};
    const auto become_program = [&] {
        try {
            confine_self(plan, to_init.get());
            if (plan.arguments.empty()) return;
            ::execve(arguments[0], arguments.data(), environment.data());
            report_->exec_error = errno;
        } catch (const std::exception& error) {
            std::strncpy(report_->fault.data(), error.what(), report_->fault.size() - 1);
        }
    };
    Launched launched;
    launched.started = std::chrono::steady_clock::now();
    const int cgroup = plan.cgroup != nullptr ? plan.cgroup->folder_to_clone_into() : -1;
    launched.pid =
        cgroup >= 0 ? fork_into_cgroup(cgroup, become_program) : call_in_child(stack_, 0, become_program);
    if (report_->fault[0] != '\0') {
        ::waitpid(launched.pid, nullptr, 0);
        throw std::runtime_error(report_->fault.data());
    }
    launched.exec_error = report_->exec_error;
    if (from_child) {
        ::shutdown(to_init.get(), SHUT_WR);
        std::optional<protocol::Message> message = protocol::receive(from_child.get());
        if (message && !message->fds.empty()) launched.signal_listener = std::move(message->fds.front());
    }
    return launched;
}

}  // namespace grader::helper
