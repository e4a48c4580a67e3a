// This file implements write_file_atomically() and remove_partial_files(), which files.hpp declares.
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/digest.hpp"
#include "base/fd.hpp"
#include "base/files.hpp"

namespace grader {
namespace {

constexpr const char* partial_prefix = ".partial-";

void rename_or_remove(const fs::path& from, const fs::path& to) {
    if (::rename(from.c_str(), to.c_str()) == 0) return;
    const int error = errno;
    ::unlink(from.c_str());
    throw std::system_error(error, std::generic_category());
}

/// Removes a partial file whose writer has died, and returns whether it did. A live writer keeps its file
/// locked, so a file that can be locked is abandoned.
bool remove_if_abandoned(const fs::path& path) {
    const Fd file = try_open(AT_FDCWD, path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    struct stat locked{};
    struct stat named{};
    return file && ::flock(file.get(), LOCK_EX | LOCK_NB) == 0 && ::fstat(file.get(), &locked) == 0 &&
           ::lstat(path.c_str(), &named) == 0 && locked.st_ino == named.st_ino && ::unlink(path.c_str()) == 0;
}

/// Writes an unnamed file (O_TMPFILE) and names it only when it is complete, so that a killed writer leaves
/// no half-written file. Returns false if this method does not work here, as on a file system without
/// O_TMPFILE.
bool write_unnamed_first(const fs::path& path, std::string_view content, mode_t mode) {
    const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
    Fd file = try_open(AT_FDCWD, folder, O_TMPFILE | O_WRONLY, mode);
    if (!file && errno == ENOENT) {
        fs::create_directories(folder);
        file = try_open(AT_FDCWD, folder, O_TMPFILE | O_WRONLY, mode);
    }
    if (!file) return false;
    write_all(file.get(), content);
    const std::string unnamed = fmt::format("/proc/self/fd/{}", file.get());
    const auto link_as = [&](const fs::path& name) {
        return ::linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
    };
    if (link_as(path)) return true;
    // linkat() cannot replace an existing file, so the new file is linked under a temporary name and then
    // renamed. That name depends only on `path`, so the next writer finds a file that a killed writer left.
    const fs::path passing =
        folder / (partial_prefix + Digest::of(path.filename().native()).hex().substr(0, 16));
    if (::flock(file.get(), LOCK_EX) != 0) return false;
    if (!link_as(passing) && !(remove_if_abandoned(passing) && link_as(passing))) return false;
    rename_or_remove(passing, path);
    return true;
}

void write_under_another_name(const fs::path& path, std::string_view content, mode_t mode) {
    const fs::path partial = path.parent_path() / fmt::format("{}{:x}", partial_prefix, random_number());
    if (path.has_parent_path()) fs::create_directories(path.parent_path());
    Fd file = open_or_throw(AT_FDCWD, partial, O_WRONLY | O_CREAT | O_EXCL, mode);
    try {
        write_all(file.get(), content);
        checked(::close(file.release()), "cannot close");
    } catch (const std::system_error&) {
        ::unlink(partial.c_str());
        throw;
    }
    rename_or_remove(partial, path);
}

}  // namespace

void write_file_atomically(const fs::path& path, std::string_view content, mode_t mode) {
    try {
        if (!write_unnamed_first(path, content, mode)) write_under_another_name(path, content, mode);
    } catch (const std::system_error& error) {
        throw std::system_error(error.code(), "cannot write " + path.string());
    }
}

void remove_partial_files(const fs::path& folder) {
    std::error_code error;
    for (const fs::path& entry : fs::directory_iterator(folder, error)) {
        if (entry.filename().native().starts_with(partial_prefix)) ::unlink(entry.c_str());
    }
}

}  // namespace grader
