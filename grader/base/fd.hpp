// File descriptors and the system calls on them. The sandbox helper shares this file, so it uses no library.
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

/// Throws std::system_error for errno; `what` reads "cannot ...".
[[noreturn]] void throw_errno(std::string_view what);

/// Passes on the result of a system call, or throws if it failed.
template <class Result>
Result checked(Result result, std::string_view what) {
    if (result < 0) throw_errno(what);
    return result;
}

/// openat() with O_CLOEXEC; empty on failure, with errno set.
Fd try_open(int folder, const std::string& path, int flags, mode_t mode = 0);
Fd open_or_throw(int folder, const std::string& path, int flags, mode_t mode = 0);
/// An anonymous file in memory, which can be sealed.
Fd memory_file(const char* name);
/// Makes a memory file unchangeable for everyone who holds it.
void seal(int memory_file);

Bytes file_size(int fd);
/// Reads from the current position to the end.
std::string read_all(int fd);
/// Up to `length` bytes at `offset`; fewer only at the end of the file.
std::string read_at(int fd, Bytes offset, std::size_t length);
/// Likewise into `buffer`; returns how many.
std::size_t read_at(int fd, Bytes offset, std::span<char> buffer);
void write_all(int fd, std::string_view data);
/// Appends up to `length` bytes at `offset` of `from` to `to`, and returns how many there were.
Bytes copy_range(int from, Bytes offset, Bytes length, int to);

/// For the small files of /proc and cgroups, which may vanish or refuse at any moment.
std::optional<std::string> try_read(int folder, const std::string& path);
bool try_write(int folder, const std::string& path, std::string_view data);
/// The number after `key` in a "key value" listing; 0 if the key is absent.
std::uint64_t number_after(std::string_view listing, std::string_view key, int base = 10);

/// The names in an open folder, without "." and "..".
std::vector<std::string> list_folder(int folder);
/// Removes `name` and all beneath it, whatever its depth and permissions, following no link.
void remove_tree(int folder, const std::string& name);

}  // namespace grader
