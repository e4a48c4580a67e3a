#include "runner/sandbox/helper/seccomp.hpp"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <memory>
#include <ranges>
#include <system_error>

#include "runner/sandbox/helper/file_calls.hpp"

namespace grader::runner::helper {
namespace {

// Some calls are left out on purpose: network sockets, io_uring, keyrings, bpf, perf, userfaultfd, mounts and
// namespaces. clone3 and openat2 are left out because a filter cannot see their flags, and System V IPC
// because its objects outlive a process.
constexpr std::string_view always_allowed =
    "read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek sendfile splice tee "
    "copy_file_range close close_range dup dup2 dup3 pipe pipe2 fsync fdatasync ftruncate fadvise64 "
    "fstat fstatfs getdents getdents64 getcwd fchdir umask inotify_rm_watch "
    "brk mmap munmap mremap mprotect madvise msync mincore membarrier get_mempolicy "
    "fork vfork exit exit_group wait4 waitid set_tid_address set_robust_list rseq arch_prctl "
    "futex sched_yield sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_max "
    "sched_get_priority_min getpriority getcpu "
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack "
    "signalfd signalfd4 restart_syscall pause alarm getitimer setitimer "
    "timer_create timer_settime timer_gettime timer_getoverrun timer_delete "
    "timerfd_create timerfd_settime timerfd_gettime "
    "nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times "
    "poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd eventfd2 "
    "listen accept accept4 sendto recvfrom sendmsg recvmsg shutdown getsockname getpeername getsockopt "
    "getpid getppid gettid getpgrp getpgid getsid getuid geteuid getgid getegid getresuid getresgid "
    "getgroups setuid setgid setreuid setregid setresuid setresgid "
    "capget getrlimit setrlimit getrusage uname sysinfo getrandom";

/// The supervisor decides on these calls both under namespaces and under Landlock.
constexpr std::string_view supervised_calls =
    "setsid setpgid bind connect memfd_create inotify_init inotify_init1 inotify_add_watch";
constexpr std::string_view signal_calls = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo";

/// These are fcntl()'s commands for locks, each with a mask. Every rule slows the start of every run, so the
/// masks let one rule cover several commands.
constexpr std::array<std::pair<std::uint32_t, std::uint32_t>, 3> lock_commands{
    {{F_GETLK, ~0U}, {F_SETLK, ~1U}, {F_OFD_GETLK, ~3U}}};
static_assert(F_SETLK % 2 == 0 && F_SETLKW == F_SETLK + 1 && F_OFD_GETLK % 4 == 0 &&
              F_OFD_SETLKW == F_OFD_GETLK + 2);

constexpr std::uint32_t init_namespaces = CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWIPC;

/// Returns the calls that only init needs, to set a run up and watch it. The helper's filter allows them, and
/// the run's filter takes them away.
std::vector<std::string_view> setup_calls(const FilterOptions& options) {
    std::vector<std::string_view> calls = {"clone3 seccomp process_vm_readv process_vm_writev"};
    calls.emplace_back(options.supervises_paths
                           ? "landlock_create_ruleset landlock_add_rule landlock_restrict_self"
                           : "mount mount_setattr");
    if (options.is_traced) calls.emplace_back("ptrace");
    return calls;
}

constexpr std::uint32_t refuse = SCMP_ACT_ERRNO(ENOSYS);
constexpr std::uint32_t pretend = SCMP_ACT_ERRNO(0);

// These definitions are missing from the headers of the oldest supported distribution.
constexpr unsigned long wait_killable_recv = 1UL << 5;
constexpr std::uint32_t notif_set_flags = SECCOMP_IOW(4, std::uint64_t);
constexpr unsigned long sync_wake_up = 1;

class FilterBuilder {
public:
    explicit FilterBuilder(std::uint32_t by_default) : context_(seccomp_init(by_default), seccomp_release) {
        if (!context_) throw std::runtime_error("cannot start a seccomp filter");
        check(seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, refuse));
        // On loading, the kernel runs the filter for every call number. A binary search makes that quicker.
        check(seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, 2));
    }

    void add_all(std::string_view names, std::uint32_t action = SCMP_ACT_ALLOW) {
        for (const auto name : std::views::split(names, ' ')) add({name.begin(), name.end()}, action, {});
    }

    void add_all(const std::vector<std::string_view>& names, std::uint32_t action = SCMP_ACT_ALLOW) {
        for (const std::string_view name : names) add_all(name, action);
    }

    /// Adds a rule with a condition on one argument. The kernel reads only the low half of these arguments,
    /// so the mask covers no more.
    void add_if(const std::string& name, std::uint32_t action, unsigned argument, std::uint32_t value,
                std::uint32_t mask = ~0U) {
        add(name, action, {{argument, SCMP_CMP_MASKED_EQ, mask, value}});
    }

    void allow_if(const std::string& name, unsigned argument, std::uint32_t value, std::uint32_t mask = ~0U) {
        add_if(name, SCMP_ACT_ALLOW, argument, value, mask);
    }

    void add(const std::string& name, std::uint32_t action, std::initializer_list<scmp_arg_cmp> conditions) {
        const int number = seccomp_syscall_resolve_name(name.c_str());
        if (number == __NR_SCMP_ERROR) throw std::runtime_error("libseccomp does not know " + name);
        // The number is negative for a call that this architecture lacks.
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
        CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWUSER | CLONE_NEWNET | CLONE_PARENT | CLONE_UNTRACED;
    // clone() may make all of init's namespaces at once, or none. So the run's filter needs to refuse only
    // one of the flags.
    for (const std::uint32_t namespaces : {0U, init_namespaces})
        filter.allow_if("clone", 0, namespaces, escapes | init_namespaces);
    // A program may use prlimit64 only on itself.
    filter.allow_if("prlimit64", 0, 0);
    // The last value only asks for the current personality.
    for (const std::uint32_t personality : {0U, std::uint32_t{ADDR_NO_RANDOMIZE}, ~0U})
        filter.allow_if("personality", 0, personality);
    // F_SETOWN and O_ASYNC are left out, because they send signals to a process of the caller's choice.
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
    // A stream socket reaches only what the supervisor connects it to. A datagram socket could send anywhere.
    filter.add("socket", SCMP_ACT_ALLOW,
               {{0, SCMP_CMP_MASKED_EQ, ~0U, AF_UNIX}, {1, SCMP_CMP_MASKED_EQ, 0xF, SOCK_STREAM}});
    for (const scmp_datum_t type : {SOCK_STREAM, SOCK_SEQPACKET}) {
        filter.add("socketpair", SCMP_ACT_ALLOW,
                   {{0, SCMP_CMP_MASKED_EQ, ~0U, AF_UNIX}, {1, SCMP_CMP_MASKED_EQ, 0xF, type}});
    }
}

/// The filter answers these calls itself, as it does refused calls, but not with ENOSYS, which would make a
/// library give up.
void answer_in_place_of_the_kernel(FilterBuilder& filter) {
    // Libraries do without extended attributes only if the file system seems to lack them.
    filter.add_all(
        "getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr setxattr lsetxattr fsetxattr "
        "removexattr lremovexattr fremovexattr",
        SCMP_ACT_ERRNO(EOPNOTSUPP));
    // These calls only affect speed, which is not the program's to decide, so they succeed and do nothing.
    filter.add_all("sched_setscheduler setsockopt sync syncfs sync_file_range mlock munlock", pretend);
    filter.add_if("setpriority", pretend, 1, 0);
    filter.add_if("fcntl", pretend, 1, F_SETPIPE_SZ);
}

/// Without SPEC_ALLOW, older kernels turn on Spectre mitigations for a filtered process, which inflates its
/// measured time.
long install(const std::vector<sock_filter>& filter, unsigned long flags = 0) {
    const sock_fprog program{static_cast<unsigned short>(filter.size()),
                             const_cast<sock_filter*>(filter.data())};
    return ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags | SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program);
}

}  // namespace

void load_allowlist(const FilterOptions& options) {
    FilterBuilder filter(refuse);
    for (const std::string_view calls : {always_allowed, supervised_calls, signal_calls})
        filter.add_all(calls);
    filter.add_all(setup_calls(options));
    filter.add_all(FileCalls::path_calls());
    filter.add_all(FileCalls::metadata_calls());
    filter.add_all("flock fallocate sched_setaffinity");
    allow_harmless_uses(filter);
    answer_in_place_of_the_kernel(filter);
    for (const auto& [command, mask] : lock_commands) filter.allow_if("fcntl", 1, command, mask);
    if (options.supervises_paths) filter.allow_if("fcntl", 1, F_SETLEASE);
    for (const std::uint32_t option : {PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER})
        filter.allow_if("prctl", 0, option);
    // These are the requests on a seccomp listener, which no program ever holds.
    filter.allow_if("ioctl", 1, SECCOMP_IOC_MAGIC << _IOC_TYPESHIFT, _IOC_TYPEMASK << _IOC_TYPESHIFT);
    checked(install(filter.compile()), "cannot load the seccomp filter");
}

bool can_get_listener() {
    return install({BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)}, SECCOMP_FILTER_FLAG_NEW_LISTENER) >= 0;
}

RunFilter::RunFilter(const FilterOptions& options) : has_listener_(options.has_listener) {
    checked(::getrandom(&exec_token_, sizeof exec_token_, 0), "cannot get random bytes");
    FilterBuilder filter(SCMP_ACT_ALLOW);
    filter.add_all(setup_calls(options), refuse);
    filter.add_if("clone", refuse, 0, CLONE_NEWNS, CLONE_NEWNS);
    filter.add_if("prctl", refuse, 0, PR_SET_PDEATHSIG);
    if (options.supervises_paths) filter.add_if("fcntl", refuse, 1, F_SETLEASE);
    filter.add_all("sched_setaffinity", pretend);
    // Only a tmpfs bounds the space that one fallocate() takes. And the modes other than 0 get around the
    // limit on a file's size.
    if (options.supervises_paths) {
        filter.add_all("fallocate", SCMP_ACT_ERRNO(EOPNOTSUPP));
    } else {
        filter.add("fallocate", SCMP_ACT_ERRNO(EOPNOTSUPP), {{1, SCMP_CMP_NE, 0, 0}});
    }
    if (options.is_traced) filter.add_if("mmap", SCMP_ACT_TRACE(0), 3, MAP_SHARED, MAP_SHARED);

    const auto supervise_or = [&](std::uint32_t otherwise) {
        return has_listener_ ? SCMP_ACT_NOTIFY : otherwise;
    };
    filter.add_all(supervised_calls, supervise_or(refuse));
    filter.add_all("flock", supervise_or(pretend));
    for (const auto& [command, mask] : lock_commands)
        filter.add_if("fcntl", supervise_or(pretend), 1, command, mask);
    if (options.supervises_metadata) filter.add_all(FileCalls::metadata_calls(), supervise_or(refuse));
    if (options.supervises_signals) filter.add_all(signal_calls, SCMP_ACT_NOTIFY);
    if (options.supervises_paths) {
        std::vector<std::string_view> calls = FileCalls::path_calls();
        std::erase(calls, "execve");
        filter.add_all(calls, SCMP_ACT_NOTIFY);
        filter.add("execve", SCMP_ACT_NOTIFY, {{3, SCMP_CMP_NE, exec_token_, 0}});
    }
    program_ = filter.compile();
}

int RunFilter::load() const {
    if (!has_listener_) {
        checked(install(program_), "cannot load the run's seccomp filter");
        return -1;
    }
    // From Linux 5.19 on, a signal can be kept from interrupting a call that init has begun to carry out.
    long listener = install(program_, SECCOMP_FILTER_FLAG_NEW_LISTENER | wait_killable_recv);
    if (listener < 0 && errno == EINVAL) listener = install(program_, SECCOMP_FILTER_FLAG_NEW_LISTENER);
    // From Linux 6.6 on, the program and init can hand one core back and forth, which is much faster.
    ::ioctl(static_cast<int>(checked(listener, "cannot load the run's seccomp filter")), notif_set_flags,
            sync_wake_up);
    return static_cast<int>(listener);
}

}  // namespace grader::runner::helper
