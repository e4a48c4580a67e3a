#include "runner/sandbox/helper/file_view.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <filesystem>

namespace grader::runner::helper {
namespace {

constexpr int max_links = 40;

bool lies_within(std::string_view path, std::string_view folder) {
    return path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/');
}

std::string_view parent_of(std::string_view path) {
    return path.substr(0, path.empty() ? 0 : path.rfind('/'));
}

/// Puts the components of `path` on a stack, with the first on top.
void push_names(std::string_view path, std::vector<std::string>& stack) {
    while (!path.empty()) {
        const std::size_t slash = path.rfind('/');
        if (slash + 1 != path.size()) stack.emplace_back(path.substr(slash + 1));
        path = path.substr(0, slash == std::string_view::npos ? 0 : slash);
    }
}

bool is_descriptor_folder(std::string_view path) {
    return path.starts_with("/proc/") && path.ends_with("/fd");
}

bool is_shared_temporary_folder(std::string_view path) {
    return path == "/tmp" || path == "/dev/shm";
}

bool is_dot(std::string_view name) {
    return name == "." || name == "..";
}

/// Returns whether `path` is a symbolic link. Throws if the file is missing although more components follow,
/// or if it must be a folder and is neither a folder nor a symlink.
bool is_link(const std::string& path, bool is_last, bool must_be_folder) {
    struct stat status{};
    if (::lstat(path.c_str(), &status) != 0) {
        if (is_last && errno == ENOENT) return false;
        fail_with(errno);
    }
    if (must_be_folder && !S_ISDIR(status.st_mode) && !S_ISLNK(status.st_mode)) fail_with(ENOTDIR);
    return S_ISLNK(status.st_mode);
}

}  // namespace

std::string read_link(int folder, const std::string& path) {
    std::array<char, PATH_MAX> target;
    const ssize_t size = checked(::readlinkat(folder, path.c_str(), target.data(), target.size()), "");
    return {target.data(), static_cast<std::size_t>(size)};
}

struct stat status_of(int fd) {
    struct stat status{};
    checked(::fstat(fd, &status), "cannot look at a file");
    return status;
}

Fd ResolvedPath::pin() && {
    return descriptor ? std::move(descriptor) : open_or_throw(AT_FDCWD, path, O_PATH | O_NOFOLLOW);
}

FileView::FileView(std::string scratch)
    : scratch_(std::move(scratch)), rules_{{"", PathAccess::read}, {scratch_, PathAccess::own}} {}

FileView::FileView(std::string scratch, const protocol::VisiblePaths& view, const std::string& etc)
    : scratch_(std::move(scratch)),
      rules_{{"", PathAccess::none}, {scratch_, PathAccess::own}, {etc, PathAccess::read}},
      redirections_{{"/etc/passwd", etc + "/passwd"}, {"/etc/group", etc + "/group"}} {
    for (const std::filesystem::path path : view.exposed) {
        std::error_code error;
        rules_[path] = PathAccess::read;
        const std::filesystem::path parent = std::filesystem::canonical(path.parent_path(), error);
        if (!error) rules_[parent / path.filename()] = PathAccess::read;
    }
    for (const std::string& path : view.hidden) rules_[path] = PathAccess::none;
    for (const char* path : {"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"})
        rules_[path] = PathAccess::device;
    for (const char* path : {"/dev/fd", "/dev/stdin", "/dev/stdout", "/dev/stderr", "/proc/cpuinfo",
                             "/proc/meminfo", "/proc/mounts", "/proc/stat", "/proc/uptime", "/proc/loadavg"})
        rules_[path] = PathAccess::read;
    for (const char* path : {"/tmp", "/dev/shm"}) rules_[path] = std::max(rules_[path], PathAccess::search);
}

void FileView::make_listings(const protocol::VisiblePaths& view, const std::string& etc) {
    for (const std::filesystem::path path : view.exposed) {
        std::error_code error;
        const std::filesystem::path parent = std::filesystem::canonical(path.parent_path(), error);
        if (error) continue;
        const std::filesystem::path listing =
            listings_.try_emplace(parent, etc + "/listing-" + std::to_string(listings_.size())).first->second;
        std::filesystem::create_directory(listing);
        // The symlink exists already if two exposed paths name one file.
        std::filesystem::create_symlink(parent / path.filename(), listing / path.filename(), error);
    }
}

std::optional<std::string> FileView::listing_of(const std::string& folder) const {
    const auto found = listings_.find(folder);
    return found == listings_.end() ? std::nullopt : std::optional(found->second);
}

PathAccess FileView::access_to(const std::string& path, const RunProcesses& run) const {
    constexpr std::string_view proc = "/proc/";
    if (path.starts_with(proc)) {
        if (const auto pid = static_cast<pid_t>(number_after(path.substr(proc.size()), "")))
            return run.contains(pid) ? PathAccess::read : PathAccess::none;
    }
    if (lies_within(path, scratch_)) return PathAccess::own;
    std::string_view ruled = path;
    while (!rules_.contains(ruled)) ruled = parent_of(ruled);
    const PathAccess access = rules_.find(ruled)->second;
    if (access != PathAccess::none && (access != PathAccess::search || ruled == path)) return access;
    for (auto rule = rules_.lower_bound(path + "/"); rule != rules_.end() && lies_within(rule->first, path);
         ++rule) {
        if (rule->second != PathAccess::none) return PathAccess::search;
    }
    return PathAccess::none;
}

std::string FileView::child_of(const std::string& folder, const std::string& name, const Notification& call,
                               const RunProcesses& run) const {
    std::string path = folder + "/" + name;
    if (path == "/proc/self") return "/proc/" + std::to_string(call.process());
    if (path == "/proc/thread-self")
        return proc_path(call.process(), "task/" + std::to_string(call.thread()));
    if (const auto other = redirections_.find(path); other != redirections_.end()) return other->second;
    // /tmp and /dev/shm lead to the scratch space. But toolchains and the scratch space itself may be in the
    // host's /tmp, and keep their paths.
    if (is_shared_temporary_folder(folder) && access_to(path, run) == PathAccess::none)
        return scratch_ + "/" + name;
    return path;
}

bool FileView::has_visible_name(const Fd& file, const RunProcesses& run) const {
    const std::string name = read_link(AT_FDCWD, link_to(file));
    return name.starts_with('/') && status_of(file.get()).st_nlink > 0 &&
           access_to(name, run) >= PathAccess::read;
}

/// Returns the folder at which a relative path starts, without a slash at its end.
std::string FileView::start_of(const Notification& call, const RunProcesses& run, int folder) const {
    const Fd start =
        folder == AT_FDCWD ? open_or_throw(AT_FDCWD, call.proc_path("cwd"), O_PATH) : call.descriptor(folder);
    const struct stat status = status_of(start.get());
    if (!S_ISDIR(status.st_mode)) fail_with(ENOTDIR);
    // The kernel gives a folder's true path unless the folder has been deleted.
    std::string path = read_link(AT_FDCWD, link_to(start));
    if (path == "/") path.clear();
    if (status.st_nlink == 0 || access_to(path, run) == PathAccess::none) fail_with(ENOENT);
    return path;
}

ResolvedPath FileView::resolve(const Notification& call, const RunProcesses& run, int folder,
                               std::string path, bool follows_last_link) const {
    if (path.empty()) fail_with(ENOENT);
    const bool wants_folder = path.ends_with('/');
    std::vector<std::string> names;
    push_names(path, names);
    const bool ends_in_dot = !names.empty() && is_dot(names.front());
    path = path.starts_with('/') ? "" : start_of(call, run, folder);
    for (int links = 0; !names.empty();) {
        const std::string name = std::move(names.back());
        names.pop_back();
        if (name == "..") path.resize(parent_of(path).size());
        if (is_dot(name)) continue;
        std::string next = child_of(path, name, call, run);
        if (access_to(next, run) == PathAccess::none) fail_with(ENOENT);
        const bool must_be_folder = !names.empty() || wants_folder;
        const bool follows = !lies_within(scratch_, next) && is_link(next, names.empty(), must_be_folder) &&
                             (must_be_folder || follows_last_link);
        if (!follows) {
            path = std::move(next);
            continue;
        }
        if (++links > max_links) fail_with(ELOOP);
        Fd open_file = is_descriptor_folder(path) ? open_or_throw(AT_FDCWD, next, O_PATH) : Fd();
        if (open_file && !must_be_folder && !has_visible_name(open_file, run))
            return {"", PathAccess::none, std::move(open_file)};
        const std::string target = read_link(AT_FDCWD, open_file ? link_to(open_file) : next);
        if (target.starts_with('/')) path.clear();
        push_names(target, names);
    }
    return resolved(path, run, ends_in_dot);
}

ResolvedPath FileView::resolved(const std::string& path, const RunProcesses& run, bool ends_in_dot) const {
    const PathAccess access = access_to(path, run);
    if (is_shared_temporary_folder(path) && access == PathAccess::search) return {scratch_, PathAccess::own};
    return {path.empty() ? "/" : path, access, Fd(), ends_in_dot};
}

bool FileView::is_own(const Fd& file) const {
    // Under namespaces, a file from the host shows its host path, which could also start with "/scratch". So
    // the device numbers are compared too.
    struct stat scratch{};
    return lies_within(read_link(AT_FDCWD, link_to(file)), scratch_) &&
           ::stat(scratch_.c_str(), &scratch) == 0 && status_of(file.get()).st_dev == scratch.st_dev;
}

}  // namespace grader::runner::helper
