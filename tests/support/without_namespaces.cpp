// This program runs a command as a container would: the command and its descendants cannot make namespaces.
#include <sched.h>
#include <seccomp.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <initializer_list>

int main(int, char** words) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(unshare), 0);
    // A filter cannot read the flags of clone3, which lie in memory. ENOSYS makes callers fall back to clone.
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0);
    for (const int flag : {CLONE_NEWUSER, CLONE_NEWNS, CLONE_NEWPID, CLONE_NEWNET}) {
        const auto mask = static_cast<scmp_datum_t>(flag);
        const scmp_arg_cmp is_set{0, SCMP_CMP_MASKED_EQ, mask, mask};
        seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(clone), 1, &is_set);
    }
    if (seccomp_load(filter) == 0) ::execvp(words[1], words + 1);
    std::perror("without-namespaces");
    return 127;
}
