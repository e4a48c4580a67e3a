#include "base/temporary_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/digest.hpp"
#include "base/files.hpp"
#include "base/log.hpp"

namespace grader {
namespace {

constexpr std::string_view temporary_prefix = "grader-tmp-";
constexpr std::size_t temporary_digits = 16;

/// Locks a folder, and returns the descriptor that holds the lock. Returns an empty Fd if the folder is gone,
/// is locked already, or belongs to another user. Root may lock any user's folder.
Fd lock_folder(int parent, const std::string& name) {
    Fd folder = try_open(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    struct stat status{};
    if (!folder || ::flock(folder.get(), LOCK_EX | LOCK_NB) != 0) return {};
    if (::fstatat(parent, name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) return {};
    return ::geteuid() == 0 || status.st_uid == ::geteuid() ? std::move(folder) : Fd();
}

void remove_abandoned(int parent, TemporaryFolder::Remove remove) {
    try {
        for (const std::string& name : list_folder(parent)) {
            if (!name.starts_with(temporary_prefix) ||
                name.size() != temporary_prefix.size() + temporary_digits)
                continue;
            if (const Fd lock = lock_folder(parent, name)) remove(parent, name);
        }
    } catch (const std::system_error& error) {
        log::detail(fmt::format("cannot clear up after an earlier grader: {}", error.what()));
    }
}

}  // namespace

TemporaryFolder::TemporaryFolder() : TemporaryFolder(environment_variable("TMPDIR").value_or("/tmp")) {}

TemporaryFolder::TemporaryFolder(const fs::path& parent, Remove remove) : remove_(remove) {
    const Fd folder = open_or_throw(AT_FDCWD, parent, O_PATH | O_DIRECTORY);
    remove_abandoned(folder.get(), remove);
    // Another grader process may remove the new folder as abandoned before it is locked, so the loop retries.
    for (int tries_left = 10; !lock_; --tries_left) {
        if (tries_left == 0) throw_errno("cannot lock a folder in " + parent.string());
        const std::string name =
            fmt::format("{}{:0{}x}", temporary_prefix, random_number(), temporary_digits);
        checked(::mkdirat(folder.get(), name.c_str(), 0700), "cannot make a folder in " + parent.string());
        path_ = fs::canonical(parent) / name;
        lock_ = lock_folder(folder.get(), name);
    }
}

TemporaryFolder::~TemporaryFolder() {
    try {
        if (lock_) remove_(AT_FDCWD, path_);
    } catch (const std::exception& error) {
        log::warning(error.what());
    }
}

}  // namespace grader
