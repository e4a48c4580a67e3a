#include "base/fd.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <system_error>

namespace grader {
namespace {

bool read_to_end(int fd, std::string& data) {
    std::array<char, 16384> buffer;
    while (true) {
        const ssize_t count = TEMP_FAILURE_RETRY(::read(fd, buffer.data(), buffer.size()));
        if (count <= 0) return count == 0;
        data.append(buffer.data(), static_cast<std::size_t>(count));
    }
}

/// Removes `name` and returns an empty Fd. If `name` is a folder with contents, opens that folder instead.
Fd remove_or_enter(int folder, const std::string& name) {
    if (::unlinkat(folder, name.c_str(), 0) == 0 || errno == ENOENT) return {};
    if (errno != EISDIR) throw_errno("cannot remove " + name);
    if (::unlinkat(folder, name.c_str(), AT_REMOVEDIR) == 0) return {};
    // fchmodat() follows symlinks, so a symlink swapped in here could make root change someone else's file.
    // Root can open the folder whatever its mode, and so skips the call.
    if (::geteuid() != 0) ::fchmodat(folder, name.c_str(), 0700, 0);
    return open_or_throw(folder, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
}

}  // namespace

Fd::~Fd() {
    // A descriptor is often closed just after a failed call, whose errno the caller has yet to read.
    const int error = errno;
    if (fd_ >= 0) ::close(fd_);
    errno = error;
}

void throw_errno(std::string_view what) {
    const int error = errno;
    throw std::system_error(error, std::generic_category(), std::string(what));
}

Fd try_open(int folder, const std::string& path, int flags, mode_t mode) {
    return Fd(::openat(folder, path.c_str(), flags | O_CLOEXEC, mode));
}

Fd open_or_throw(int folder, const std::string& path, int flags, mode_t mode) {
    Fd fd = try_open(folder, path, flags, mode);
    if (!fd) throw_errno("cannot open " + path);
    return fd;
}

void make_pipe(Fd& read_end, Fd& write_end) {
    std::array<int, 2> ends{};
    checked(::pipe2(ends.data(), O_CLOEXEC), "cannot make a pipe");
    read_end = Fd(ends[0]);
    write_end = Fd(ends[1]);
}

Fd memory_file(const char* name) {
    return Fd(checked(::memfd_create(name, MFD_CLOEXEC | MFD_ALLOW_SEALING), "cannot make a file in memory"));
}

void seal(int memory_file) {
    checked(::fcntl(memory_file, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK),
            "cannot seal a file in memory");
}

Bytes file_size(int fd) {
    struct stat status{};
    checked(::fstat(fd, &status), "cannot measure a file");
    return static_cast<Bytes>(status.st_size);
}

std::string read_all(int fd) {
    std::string data;
    if (!read_to_end(fd, data)) throw_errno("cannot read");
    return data;
}

std::string read_at(int fd, Bytes offset, std::size_t length) {
    std::string data(length, '\0');
    data.resize(read_at(fd, offset, data));
    return data;
}

std::size_t read_at(int fd, Bytes offset, std::span<char> buffer) {
    std::size_t done = 0;
    while (done < buffer.size()) {
        const auto position = static_cast<off_t>(offset + done);
        const ssize_t count = TEMP_FAILURE_RETRY(::pread(fd, &buffer[done], buffer.size() - done, position));
        if (checked(count, "cannot read") == 0) break;
        done += static_cast<std::size_t>(count);
    }
    return done;
}

void write_all(int fd, std::string_view data) {
    while (!data.empty()) {
        const ssize_t count = TEMP_FAILURE_RETRY(::write(fd, data.data(), data.size()));
        data.remove_prefix(static_cast<std::size_t>(checked(count, "cannot write")));
    }
}

Bytes copy_range(int from, Bytes offset, Bytes length, int to) {
    auto position = static_cast<off_t>(offset);
    Bytes done = 0;
    while (done < length) {
        const ssize_t count = TEMP_FAILURE_RETRY(::sendfile(to, from, &position, length - done));
        if (checked(count, "cannot copy") == 0) break;
        done += static_cast<Bytes>(count);
    }
    return done;
}

std::optional<std::string> try_read(int folder, const std::string& path) {
    const Fd file = try_open(folder, path, O_RDONLY);
    std::string data;
    if (!file || !read_to_end(file.get(), data)) return std::nullopt;
    return data;
}

bool try_write(int folder, const std::string& path, std::string_view data) {
    const Fd file = try_open(folder, path, O_WRONLY);
    return file && ::write(file.get(), data.data(), data.size()) == std::ssize(data);
}

std::uint64_t number_after(std::string_view listing, std::string_view key, int base) {
    std::size_t at = listing.find(key);
    while (at != std::string_view::npos && at > 0 && listing[at - 1] != '\n') at = listing.find(key, at + 1);
    if (at == std::string_view::npos) return 0;
    at = std::min(listing.find_first_not_of(" \t", at + key.size()), listing.size());
    std::uint64_t number = 0;
    std::from_chars(listing.data() + at, listing.data() + listing.size(), number, base);
    return number;
}

std::vector<std::string> list_folder(int folder) {
    const Fd reader = open_or_throw(folder, ".", O_RDONLY | O_DIRECTORY);
    std::vector<std::string> names;
    alignas(dirent64) std::array<char, 16384> buffer;
    while (const ssize_t size =
               checked(::getdents64(reader.get(), buffer.data(), buffer.size()), "cannot list")) {
        for (ssize_t at = 0; at < size;) {
            const auto* entry = reinterpret_cast<const dirent64*>(buffer.data() + at);
            const std::string_view name = entry->d_name;
            if (name != "." && name != "..") names.emplace_back(name);
            at += entry->d_reclen;
        }
    }
    return names;
}

void remove_tree(int folder, const std::string& name) {
    const Fd top = remove_or_enter(folder, name);
    if (!top) return;
    // Nested folders are moved up into the top folder, so a tree of any depth needs only two descriptors.
    std::vector<std::string> pending = list_folder(top.get());
    for (std::size_t spare_name = 0; !pending.empty();) {
        const std::string next = std::move(pending.back());
        pending.pop_back();
        const Fd inner = remove_or_enter(top.get(), next);
        if (!inner) continue;
        for (const std::string& child : list_folder(inner.get())) {
            if (!remove_or_enter(inner.get(), child)) continue;
            std::string moved;
            do {
                moved = "moved-" + std::to_string(spare_name++);
            } while (::faccessat(top.get(), moved.c_str(), F_OK, AT_SYMLINK_NOFOLLOW) == 0);
            checked(::renameat(inner.get(), child.c_str(), top.get(), moved.c_str()),
                    "cannot remove " + name);
            pending.push_back(std::move(moved));
        }
        checked(::unlinkat(top.get(), next.c_str(), AT_REMOVEDIR), "cannot remove " + name);
    }
    checked(::unlinkat(folder, name.c_str(), AT_REMOVEDIR), "cannot remove " + name);
}

}  // namespace grader
