// This file receives and answers a seccomp notification: a program's system call that is blocked until init,
// its supervising process, answers. See seccomp_unotify(2).
#pragma once

#include <linux/seccomp.h>
#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/fd.hpp"

namespace grader::runner::helper {

/// Throws the std::system_error that makes the system call fail with `error`.
[[noreturn]] void fail_with(int error);

class Notification {
public:
    /// Returns nothing if the caller has been killed or interrupted meanwhile.
    static std::optional<Notification> receive(int listener);

    int number() const { return request_.data.nr; }
    std::uint64_t argument(std::size_t index) const { return request_.data.args[index]; }
    /// The kernel reads only the low half of an argument of type int.
    int integer(std::size_t index) const { return static_cast<int>(argument(index)); }

    pid_t thread() const { return static_cast<pid_t>(request_.pid); }
    pid_t process() const;
    mode_t umask() const;
    /// Returns the path of an entry in the calling thread's folder of /proc.
    std::string proc_path(const std::string& name) const;
    /// Returns an O_PATH descriptor for the file that the caller has open as `fd`.
    Fd descriptor(int fd) const;

    // These functions access the caller's memory. Another thread can change that memory at any moment, so
    // check and use only the copy.
    std::string read(std::uint64_t address, std::size_t size) const;
    std::string read_path(std::uint64_t address) const;
    void write(std::uint64_t address, const void* data, std::size_t size) const;

    void answer(long result) const;
    void answer_with_error(int error) const;
    /// Gives the caller a copy of `file` as the call's result, and returns the copy's number.
    int answer_with_descriptor(const Fd& file, bool closes_on_exec) const;
    /// Lets the kernel carry out the call. The kernel reads the caller's memory and descriptors anew, so no
    /// guarantee may rest on an earlier check of them.
    void let_through() const;
    /// Makes the caller's `fd` a copy of `file`, as dup2() would.
    void replace_descriptor(int fd, const Fd& file, bool closes_on_exec) const;

private:
    explicit Notification(int listener) : listener_(listener) {}

    void check_still_waiting() const;
    void send(seccomp_notif_resp response) const;
    int add_descriptor(const Fd& file, std::uint32_t flags, int fd, bool closes_on_exec) const;

    int listener_;
    seccomp_notif request_{};
};

}  // namespace grader::runner::helper
