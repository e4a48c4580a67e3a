#include "runner/sandbox/helper/identity.hpp"

#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "base/fd.hpp"

namespace grader::runner::helper {

void become_user(uid_t user) {
    if (user == 0) return;
    // A container may forbid changing the supplementary groups, which is harmless only if there are none.
    if (::setgroups(0, nullptr) != 0 && (errno != EPERM || ::getgroups(0, nullptr) > 0)) {
        throw_errno("cannot leave root's groups");
    }
    checked(::setresgid(user, user, user), "cannot leave root's group");
    checked(::setresuid(user, user, user), "cannot leave root");
}

void drop_capabilities() {
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
    checked(::syscall(SYS_capset, &header, none.data()), "cannot drop capabilities");
}

void write_account_files(const std::string& folder, const std::string& home) {
    checked(::mkdir(folder.c_str(), 0755), "cannot make " + folder);
    const auto write = [&](const char* name, const std::string& fields) {
        write_all(open_or_throw(AT_FDCWD, folder + name, O_WRONLY | O_CREAT, 0444).get(),
                  account_name + (":x:" + fields) + "\n");
    };
    const std::string group = std::to_string(::getgid());
    write("/passwd", std::to_string(::getuid()) + ":" + group + "::" + home + ":/bin/sh");
    write("/group", group + ":");
}

}  // namespace grader::runner::helper
