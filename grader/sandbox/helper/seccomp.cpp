#include "sandbox/helper/seccomp.hpp"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <memory>
#include <ranges>
#include <system_error>

namespace grader::helper {
namespace {

// Left out on purpose: sockets, ptrace, io_uring, keyrings, bpf, perf, userfaultfd, mounts and namespaces;
// clone3 and openat2, whose flags a filter cannot see; file locks and inotify, through which runs could talk;
// memfd and System V IPC, whose memory no process shows; setsid and setpgid, so that one kill ends a run.
constexpr std::string_view always_allowed =
    "read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek sendfile splice tee "
    "copy_file_range close close_range dup dup2 dup3 pipe pipe2 fsync fdatasync ftruncate fadvise64 "
    "stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat "
    "getdents getdents64 getcwd chdir fchdir umask open openat creat truncate mkdir mkdirat rmdir unlink "
    "unlinkat "
    "rename renameat renameat2 link linkat symlink symlinkat mknod mknodat "
    "brk mmap munmap mremap mprotect madvise msync mincore membarrier get_mempolicy "
    "fork vfork execve execveat exit exit_group wait4 waitid set_tid_address set_robust_list rseq arch_prctl "
    "futex sched_yield sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_max "
    "sched_get_priority_min getpriority getcpu "
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack "
    "signalfd signalfd4 restart_syscall pause alarm getitimer setitimer "
    "timer_create timer_settime timer_gettime timer_getoverrun timer_delete "
    "timerfd_create timerfd_settime timerfd_gettime "
    "nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times "
    "poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd eventfd2 "
    "sendto recvfrom sendmsg recvmsg shutdown getsockname getpeername getsockopt "
    "getpid getppid gettid getpgrp getpgid getsid getuid geteuid getgid getegid getresuid getresgid "
    "getgroups "
    "setuid setgid setresuid setresgid capget getrlimit setrlimit getrusage uname sysinfo getrandom";

constexpr std::string_view metadata_calls =
    "chmod fchmod fchmodat chown fchown lchown fchownat utime utimes futimesat utimensat";

/// Only for setting a run up and watching it. The helper's filter allows them, and the run's takes them away.
constexpr std::string_view setup_calls =
    "mount mount_setattr clone3 pidfd_open setpgid seccomp landlock_create_ruleset landlock_add_rule "
    "landlock_restrict_self sched_setaffinity";

constexpr std::uint32_t refuse = SCMP_ACT_ERRNO(ENOSYS);

constexpr std::string_view signal_calls = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo";

class FilterBuilder {
public:
    explicit FilterBuilder(std::uint32_t by_default) : context_(seccomp_init(by_default), seccomp_release) {
        if (!context_) throw std::runtime_error("cannot start a seccomp filter");
        check(seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, refuse));
    }

    void add_all(std::string_view names, std::uint32_t action = SCMP_ACT_ALLOW) {
        for (const auto name : std::views::split(names, ' ')) add({name.begin(), name.end()}, action, {});
    }

    void refuse_if(const std::string& name, unsigned argument, std::uint32_t value,
                   std::uint32_t mask = ~0U) {
        add(name, refuse, {{argument, SCMP_CMP_MASKED_EQ, mask, value}});
    }

    /// The kernel reads only the low half of these arguments, so the mask covers no more.
    void allow_if(const std::string& name, unsigned argument, std::uint32_t value, std::uint32_t mask = ~0U) {
        add(name, SCMP_ACT_ALLOW, {{argument, SCMP_CMP_MASKED_EQ, mask, value}});
    }

    void add(const std::string& name, std::uint32_t action, std::initializer_list<scmp_arg_cmp> conditions) {
        const int number = seccomp_syscall_resolve_name(name.c_str());
        if (number == __NR_SCMP_ERROR) throw std::runtime_error("libseccomp does not know " + name);
        // Negative for a call that this architecture lacks.
        if (number < 0) return;
        check(seccomp_rule_add_array(context_.get(), action, number, static_cast<unsigned>(conditions.size()),
                                     conditions.begin()));
    }

    std::vector<sock_filter> compile() const {
        const Fd file = memory_file("filter");
        check(seccomp_export_bpf(context_.get(), file.get()));
        const std::string bytes = read_at(file.get(), 0, file_size(file.get()));
        std::vector<sock_filter> program(bytes.size() / sizeof(sock_filter));
        std::memcpy(program.data(), bytes.data(), bytes.size());
        return program;
    }

private:
    static void check(int status) {
        if (status < 0)
            throw std::system_error(-status, std::generic_category(), "cannot build the seccomp filter");
    }

    std::unique_ptr<void, decltype(&seccomp_release)> context_;
};

void allow_harmless_uses(FilterBuilder& filter) {
    constexpr std::uint32_t escapes =
        CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWUSER | CLONE_NEWNET | CLONE_PARENT;
    filter.allow_if("clone", 0, 0, escapes);
    // Only on the caller itself.
    filter.allow_if("prlimit64", 0, 0);
    // No locks, leases or F_SETOWN, which aims signals.
    for (const int command : {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_GETPIPE_SZ}) {
        filter.allow_if("fcntl", 1, static_cast<std::uint32_t>(command));
    }
    filter.add("fcntl", SCMP_ACT_ALLOW,
               {{1, SCMP_CMP_MASKED_EQ, ~0U, F_SETFL}, {2, SCMP_CMP_MASKED_EQ, O_ASYNC, 0}});
    for (const int request : {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX}) {
        filter.allow_if("ioctl", 1, static_cast<std::uint32_t>(request));
    }
    for (const int option : {PR_SET_NAME, PR_GET_NAME, PR_GET_DUMPABLE, PR_SET_TIMERSLACK, PR_GET_TIMERSLACK,
                             PR_SET_NO_NEW_PRIVS, PR_GET_NO_NEW_PRIVS, PR_CAPBSET_READ, PR_SET_VMA}) {
        filter.allow_if("prctl", 0, static_cast<std::uint32_t>(option));
    }
    // A connected pair reaches nothing else. A datagram socket could send to any address.
    for (const scmp_datum_t type : {SOCK_STREAM, SOCK_SEQPACKET}) {
        filter.add("socketpair", SCMP_ACT_ALLOW,
                   {{0, SCMP_CMP_MASKED_EQ, ~0U, AF_UNIX}, {1, SCMP_CMP_MASKED_EQ, 0xF, type}});
    }
}

/// These never reach the kernel either, but ENOSYS would make a toolchain give up.
void answer_in_place_of_the_kernel(FilterBuilder& filter) {
    // Go's linker does without it only if the file system seems to lack it.
    filter.add_all("fallocate", SCMP_ACT_ERRNO(EOPNOTSUPP));
    // Go must lock its build cache. No lock is taken, so no other run can notice one.
    filter.add_all("flock", SCMP_ACT_ERRNO(0));
    // Mono sets each thread's priority to what it is already.
    filter.add_all("sched_setscheduler", SCMP_ACT_ERRNO(0));
}

/// Without SPEC_ALLOW, older kernels slow a filtered process down, and its measured time with it.
long install(const std::vector<sock_filter>& filter, unsigned long flags = 0) {
    const sock_fprog program{static_cast<unsigned short>(filter.size()),
                             const_cast<sock_filter*>(filter.data())};
    return ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags | SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program);
}

}  // namespace

void load_allowlist() {
    FilterBuilder filter(refuse);
    for (const std::string_view calls : {always_allowed, metadata_calls, signal_calls, setup_calls})
        filter.add_all(calls);
    allow_harmless_uses(filter);
    answer_in_place_of_the_kernel(filter);
    for (const std::uint32_t option : {PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER})
        filter.allow_if("prctl", 0, option);
    filter.allow_if("ioctl", 1, SECCOMP_IOCTL_NOTIF_RECV);
    filter.allow_if("ioctl", 1, SECCOMP_IOCTL_NOTIF_SEND);
    checked(install(filter.compile()), "cannot load the seccomp filter");
}

RunFilter::RunFilter(const FilterOptions& options) : refers_signals_(options.refer_signals) {
    FilterBuilder filter(SCMP_ACT_ALLOW);
    filter.add_all(setup_calls, refuse);
    for (const std::uint32_t flag : {CLONE_NEWNS, CLONE_NEWPID, CLONE_NEWIPC})
        filter.refuse_if("clone", 0, flag, flag);
    filter.refuse_if("prctl", 0, PR_SET_PDEATHSIG);
    if (options.refer_signals) filter.add_all(signal_calls, SCMP_ACT_NOTIFY);
    if (!options.may_change_metadata) filter.add_all(metadata_calls, refuse);
    if (!options.may_truncate_by_name) {
        filter.add_all("truncate", refuse);
        // Older Landlock checks a file that is opened for writing, but not O_TRUNC on one that is opened
        // otherwise.
        for (const std::uint32_t mode : {O_RDONLY, O_ACCMODE}) {
            filter.refuse_if("open", 1, O_TRUNC | mode, O_TRUNC | O_ACCMODE);
            filter.refuse_if("openat", 2, O_TRUNC | mode, O_TRUNC | O_ACCMODE);
        }
    }
    program_ = filter.compile();
}

int RunFilter::load() const {
    // Listening fails where a container's manager listens already. With no listener, signals answer ENOSYS.
    const long listener = refers_signals_ ? install(program_, SECCOMP_FILTER_FLAG_NEW_LISTENER) : -1;
    if (listener < 0) checked(install(program_), "cannot load the run's seccomp filter");
    return static_cast<int>(listener);
}

void decide_on_signal(int listener, pid_t group) {
    seccomp_notif request{};
    // Either call fails if the sender has died meanwhile, which leaves nothing to decide.
    if (::ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &request) != 0) return;
    const auto target = static_cast<pid_t>(request.data.args[0]);
    const bool to_own_group = request.data.nr == SYS_kill && (target == 0 || target == -group);
    seccomp_notif_resp response{};
    response.id = request.id;
    if (to_own_group || (target > 0 && ::getpgid(target) == group)) {
        response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
    } else {
        response.error = -ESRCH;
    }
    ::ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &response);
}

}  // namespace grader::helper
