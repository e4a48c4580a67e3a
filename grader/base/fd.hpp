// This file wraps file descriptors and the system calls on them. The sandbox helper is built with this file
// too, so it uses only the standard libraries.
#pragma once

#include <sys/types.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/units.hpp"

namespace grader {

/// An Fd owns a file descriptor, and closes it when destroyed.
class Fd {
public:
    Fd() = default;
    explicit Fd(int fd) : fd_(fd) {}
    Fd(Fd&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
    Fd& operator=(Fd&& other) noexcept {
        std::swap(fd_, other.fd_);
        return *this;
    }
    ~Fd();

    int get() const { return fd_; }
    int release() { return std::exchange(fd_, -1); }
    explicit operator bool() const { return fd_ >= 0; }

private:
    int fd_ = -1;
};

/// Throws a std::system_error for the current errno. `what` starts the message, as in "cannot open a.txt".
[[noreturn]] void throw_errno(std::string_view what);

/// Returns the result of a system call, or calls throw_errno() if the result is negative.
template <class Result>
Result checked(Result result, std::string_view what) {
    if (result < 0) throw_errno(what);
    return result;
}

/// Calls openat() with O_CLOEXEC added. On failure, returns an empty Fd and leaves errno set.
Fd try_open(int folder, const std::string& path, int flags, mode_t mode = 0);
Fd open_or_throw(int folder, const std::string& path, int flags, mode_t mode = 0);
void make_pipe(Fd& read_end, Fd& write_end);
/// Creates an anonymous file in memory (a memfd), which can be sealed.
Fd memory_file(const char* name);
/// Makes a memory file unchangeable for everyone who holds it.
void seal(int memory_file);

Bytes file_size(int fd);
/// Reads from the current position to the end.
std::string read_all(int fd);
/// Reads `length` bytes at `offset`. The result is shorter only at the end of the file.
std::string read_at(int fd, Bytes offset, std::size_t length);
/// Reads into `buffer` from `offset`, and returns the number of bytes. The count is short only at the end of
/// the file.
std::size_t read_at(int fd, Bytes offset, std::span<char> buffer);
void write_all(int fd, std::string_view data);
/// Copies up to `length` bytes, from `offset` in `from` to the current position of `to`. Returns the number
/// of bytes copied.
Bytes copy_range(int from, Bytes offset, Bytes length, int to);

/// These two functions report a failure by their result, and do not throw. They are meant for the small files
/// of /proc and of cgroups, which may vanish or refuse access at any moment.
std::optional<std::string> try_read(int folder, const std::string& path);
bool try_write(int folder, const std::string& path, std::string_view data);
/// Returns the number after `key` on the first line that starts with `key`, or 0 if there is no such line.
/// For example, the key "Threads:" finds 4 in "Threads: 4". An empty key reads the number at the start.
std::uint64_t number_after(std::string_view listing, std::string_view key, int base = 10);

/// Returns the names in an open folder, without "." and "..".
std::vector<std::string> list_folder(int folder);
/// Removes `name` and everything beneath it, whatever its depth and permissions. Symlinks are never followed.
void remove_tree(int folder, const std::string& name);

}  // namespace grader
