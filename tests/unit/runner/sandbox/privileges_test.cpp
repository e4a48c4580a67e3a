// These tests check that a program has no privileges, and cannot use the kernel's riskier system calls.
#include <sys/syscall.h>

#include <thread>

#include "sandbox_fixture.hpp"

namespace grader::testing {

TEST_P(EverySandbox, IsNotRootAndHasNoCapabilities) {
    EXPECT_TRUE(is_refused({"is-root"}));
    const std::string status(run({"read", "/proc/self/status"}).output.view());
    EXPECT_THAT(status, AllOf(HasSubstr("CapEff:\t0000000000000000"), HasSubstr("CapPrm:\t0000000000000000"),
                              HasSubstr("NoNewPrivs:\t1"), HasSubstr("Seccomp:\t2")));
}

TEST_P(EverySandbox, IsNotRootToTheHostEither) {
    runner::Sandbox sandbox(host());
    const std::jthread running([&](const std::stop_token& stop) {
        EXPECT_THROW(sandbox.run(probe({"sleep", "20000", marker()}), stop), Cancelled);
    });
    ASSERT_TRUE(eventually([&] { return processes_with(marker()).size() == 1; }));
    const std::string status =
        read_file("/proc/" + std::to_string(processes_with(marker()).front()) + "/status");
    EXPECT_NE(number_after(status, "Uid:"), 0);
    EXPECT_NE(number_after(status, "Gid:"), 0);
}

TEST_P(EverySandbox, CannotMakeNamespaces) {
    EXPECT_TRUE(is_refused({"unshare"}));
    EXPECT_TRUE(is_refused({"clone-namespace"}));
}

TEST_P(EverySandbox, GetsNoSuchCallFromWhatIsNotAllowed) {
    EXPECT_TRUE(run({"call", std::to_string(SYS_close)}).result.exited_with(0));
    for (const int call :
         {SYS_socket, SYS_ptrace, SYS_io_uring_setup, SYS_keyctl, SYS_bpf, SYS_perf_event_open,
          SYS_userfaultfd, SYS_mount, SYS_mount_setattr, SYS_chroot, SYS_setns, SYS_clone3, SYS_openat2,
          SYS_pidfd_open, SYS_process_vm_readv, SYS_seccomp}) {
        EXPECT_TRUE(is_refused({"call", std::to_string(call)})) << "system call " << call;
    }
}

}  // namespace grader::testing
