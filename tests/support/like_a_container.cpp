// This program runs a command under those default restrictions of Docker that matter to grader. The command
// and its descendants cannot make namespaces or mounts, turn off random addresses, or take other processes'
// descriptors.
#include <sched.h>
#include <seccomp.h>
#include <sys/personality.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <initializer_list>

namespace {

void refuse_flag(scmp_filter_ctx filter, int call, scmp_datum_t mask, scmp_datum_t value) {
    const scmp_arg_cmp is_set{0, SCMP_CMP_MASKED_EQ, mask, value};
    seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(EPERM), call, 1, &is_set);
}

}  // namespace

int main(int, char** words) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    for (const char* call :
         {"unshare", "setns", "mount", "umount2", "pivot_root", "open_tree", "move_mount", "mount_setattr",
          "fsopen", "sethostname", "kcmp", "pidfd_getfd", "keyctl", "bpf"})
        seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), seccomp_syscall_resolve_name(call), 0);
    // A filter cannot read the flags of clone3, which lie in memory. ENOSYS makes callers fall back to clone.
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0);
    for (const int flag : {CLONE_NEWUSER, CLONE_NEWNS, CLONE_NEWPID, CLONE_NEWNET})
        refuse_flag(filter, SCMP_SYS(clone), static_cast<scmp_datum_t>(flag),
                    static_cast<scmp_datum_t>(flag));
    // A call that only asks for the personality has all bits set.
    refuse_flag(filter, SCMP_SYS(personality), ADDR_NO_RANDOMIZE | 1U << 31U, ADDR_NO_RANDOMIZE);
    if (seccomp_load(filter) == 0) ::execvp(words[1], words + 1);
    std::perror("like-a-container");
    return 127;
}
