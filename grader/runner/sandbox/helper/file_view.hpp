// This file finds the file that a program means by a path, and says what the program may do with that file.
//
// Under Landlock a program shares the host's file system, and Landlock checks only opening and changing. So
// init, the process that supervises the run, resolves each path itself, one component at a time, and treats a
// path that the program may not see as missing. The program cannot swap a symlink meanwhile, because init
// also makes every change to the program's folders.
#pragma once

#include <sys/stat.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runner/sandbox/helper/notification.hpp"
#include "runner/sandbox/helper/processes.hpp"
#include "runner/sandbox/protocol.hpp"

namespace grader::runner::helper {

enum class PathAccess : std::uint8_t {
    none,
    /// The path is a folder on the way to something readable. A program can pass through it, but cannot list
    /// its real entries.
    search,
    read,
    /// The path is a device such as /dev/null, which can be written but not otherwise changed.
    device,
    /// The path is in the run's scratch space.
    own,
};

struct ResolvedPath {
    /// The path is absolute, and only its last component may be a symlink. The file need not exist.
    std::string path;
    PathAccess access = PathAccess::none;
    /// This descriptor is set instead of `path` for /proc/self/fd/N, if that file has no name in the view.
    Fd descriptor{};
    /// This is true if the path ended in "." or "..".
    bool ends_in_dot = false;

    /// Returns an O_PATH descriptor for the file. Throws if the file does not exist.
    Fd pin() &&;
};

/// Returns the path by which init can open its own descriptor again. Init's working folder is its
/// /proc/self/fd.
inline std::string link_to(const Fd& file) {
    return std::to_string(file.get());
}

std::string read_link(int folder, const std::string& path);
struct stat status_of(int fd);

class FileView {
public:
    /// Makes the view for namespaces, where the mounts already hide everything that must not be read.
    explicit FileView(std::string scratch);
    /// Makes the view for Landlock. The sandbox's own passwd and group files are in the folder `etc`.
    FileView(std::string scratch, const protocol::VisiblePaths& view, const std::string& etc);

    const std::string& scratch() const { return scratch_; }

    /// Python must list a project's folder to import a module from it, though only the modules are exposed.
    /// The kernel cannot filter a listing, so this makes a stand-in for each folder that holds an exposed
    /// path. The stand-ins are in `etc`, and have a symlink to each visible entry.
    void make_listings(const protocol::VisiblePaths& view, const std::string& etc);
    /// Returns the stand-in of a folder, or nothing if the folder has none.
    std::optional<std::string> listing_of(const std::string& folder) const;

    /// Resolves `path` as the caller would from its descriptor `folder`. Throws the system call's error.
    ResolvedPath resolve(const Notification& call, const RunProcesses& run, int folder, std::string path,
                         bool follows_last_link) const;
    /// Returns whether the file is in the scratch space, or was there before it was deleted.
    bool is_own(const Fd& file) const;

private:
    PathAccess access_to(const std::string& path, const RunProcesses& run) const;
    std::string start_of(const Notification& call, const RunProcesses& run, int folder) const;
    std::string child_of(const std::string& folder, const std::string& name, const Notification& call,
                         const RunProcesses& run) const;
    ResolvedPath resolved(const std::string& path, const RunProcesses& run, bool ends_in_dot) const;
    bool has_visible_name(const Fd& file, const RunProcesses& run) const;

    std::string scratch_;
    /// The map is keyed by path, and the longest matching prefix decides. The root folder's key is empty.
    std::map<std::string, PathAccess, std::less<>> rules_;
    /// Each of these host paths, such as /etc/passwd, leads to a file of the sandbox instead.
    std::map<std::string, std::string> redirections_;
    std::map<std::string, std::string> listings_;
};

}  // namespace grader::runner::helper
