#include "runner/sandbox/helper/file_calls.hpp"

#include <fcntl.h>
#include <seccomp.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <map>

namespace grader::runner::helper {
namespace {

/// While a CallersUmask exists, init creates files with the modes that the calling program would get.
class CallersUmask {
public:
    explicit CallersUmask(const Notification& call) : own_(::umask(call.umask())) {}
    CallersUmask(const CallersUmask&) = delete;
    CallersUmask& operator=(const CallersUmask&) = delete;
    ~CallersUmask() { ::umask(own_); }

private:
    mode_t own_;
};

bool is_unnamed(int flags) {
    return (flags & O_TMPFILE) == O_TMPFILE;
}

bool is_for_writing(int flags) {
    return (flags & O_ACCMODE) != O_RDONLY || (flags & O_TRUNC) != 0;
}

}  // namespace

/// Naming says how a call names its file: by a path, by a folder and a path as the *at calls do, or by a
/// descriptor.
enum class Naming : std::uint8_t { path, at, descriptor };

/// Arguments numbers a call's arguments from the first one after the file, so that stat() and fstatat() look
/// alike.
struct FileCalls::Arguments {
    const Notification& notification;
    Naming naming;
    /// A call without a flags argument implies these flags, as lstat() implies AT_SYMLINK_NOFOLLOW.
    std::optional<int> implied_flags;
    /// This is the position of the first argument that names the file.
    std::size_t start = 0;

    int folder() const { return naming == Naming::path ? AT_FDCWD : notification.integer(start); }
    std::size_t end() const { return start + (naming == Naming::at ? 2 : 1); }
    std::uint64_t path_address() const {
        return naming == Naming::descriptor ? 0 : notification.argument(end() - 1);
    }
    std::string path() const { return notification.read_path(path_address()); }
    std::uint64_t operator[](std::size_t index) const { return notification.argument(end() + index); }
    int flags(std::size_t index) const { return implied_flags.value_or(static_cast<int>((*this)[index])); }
    /// Returns the arguments that name the second file of rename() or link().
    Arguments second_file() const { return {notification, naming, implied_flags, end()}; }
    void answer(long result) const { notification.answer(checked(result, "")); }
};

struct FileCalls::Handler {
    const char* name;
    void (FileCalls::*serve)(const Arguments&);
    Naming naming;
    std::optional<int> implied_flags{};
};

const std::vector<FileCalls::Handler>& FileCalls::handlers() {
    using enum Naming;
    static const std::vector<Handler> all = {
        {"open", &FileCalls::open, path},
        {"openat", &FileCalls::open, at},
        {"creat", &FileCalls::open, path, O_WRONLY | O_CREAT | O_TRUNC},
        {"stat", &FileCalls::stat, path, 0},
        {"lstat", &FileCalls::stat, path, AT_SYMLINK_NOFOLLOW},
        {"newfstatat", &FileCalls::stat, at},
        {"statx", &FileCalls::statx, at},
        {"statfs", &FileCalls::statfs, path},
        {"access", &FileCalls::access, path, 0},
        {"faccessat", &FileCalls::access, at, 0},
        {"faccessat2", &FileCalls::access, at},
        {"readlink", &FileCalls::readlink, path},
        {"readlinkat", &FileCalls::readlink, at},
        {"chdir", &FileCalls::enter, path, 0},
        {"execve", &FileCalls::enter, path, 0},
        {"execveat", &FileCalls::enter, at},
        {"mkdir", &FileCalls::mkdir, path},
        {"mkdirat", &FileCalls::mkdir, at},
        {"mknod", &FileCalls::mknod, path},
        {"mknodat", &FileCalls::mknod, at},
        {"rmdir", &FileCalls::unlink, path, AT_REMOVEDIR},
        {"unlink", &FileCalls::unlink, path, 0},
        {"unlinkat", &FileCalls::unlink, at},
        {"rename", &FileCalls::rename, path, 0},
        {"renameat", &FileCalls::rename, at, 0},
        {"renameat2", &FileCalls::rename, at},
        {"link", &FileCalls::link, path, 0},
        {"linkat", &FileCalls::link, at},
        {"symlink", &FileCalls::symlink, path},
        {"symlinkat", &FileCalls::symlink, at},
        {"truncate", &FileCalls::truncate, path},
        {"chmod", &FileCalls::chmod, path},
        {"fchmod", &FileCalls::chmod, descriptor},
        {"fchmodat", &FileCalls::chmod, at},
        {"chown", &FileCalls::chown, path, 0},
        {"lchown", &FileCalls::chown, path, AT_SYMLINK_NOFOLLOW},
        {"fchown", &FileCalls::chown, descriptor, 0},
        {"fchownat", &FileCalls::chown, at},
        {"utimensat", &FileCalls::set_times, at},
    };
    return all;
}

std::vector<std::string_view> FileCalls::names_of(bool metadata) {
    constexpr std::array for_metadata{&FileCalls::chmod, &FileCalls::chown, &FileCalls::set_times};
    std::vector<std::string_view> names;
    for (const Handler& handler : handlers()) {
        if ((std::ranges::count(for_metadata, handler.serve) > 0) == metadata)
            names.emplace_back(handler.name);
    }
    return names;
}

std::vector<std::string_view> FileCalls::path_calls() {
    return names_of(false);
}

std::vector<std::string_view> FileCalls::metadata_calls() {
    return names_of(true);
}

FileId FileId::of(int fd) {
    if (fd < 0) return {};
    const struct stat status = status_of(fd);
    return {status.st_dev, status.st_ino};
}

void FileCalls::serve(const Notification& call) {
    static const std::map<int, const Handler*> by_number = [] {
        std::map<int, const Handler*> numbered;
        for (const Handler& handler : handlers())
            numbered[seccomp_syscall_resolve_name(handler.name)] = &handler;
        return numbered;
    }();
    const Handler& handler = *by_number.at(call.number());
    (this->*handler.serve)({call, handler.naming, handler.implied_flags});
}

ResolvedPath FileCalls::resolve(const Arguments& call, bool follows_last_link) const {
    return view_.resolve(call.notification, run_, call.folder(), call.path(), follows_last_link);
}

/// Opens the existing file that the call names, with O_PATH. `flags` are those of an *at call.
Fd FileCalls::file_of(const Arguments& call, int flags) const {
    std::string path = call.path_address() == 0 ? "" : call.path();
    if (path.empty() && (call.path_address() == 0 || (flags & AT_EMPTY_PATH) != 0)) {
        if (call.folder() != AT_FDCWD) return call.notification.descriptor(call.folder());
        path = ".";
    }
    return view_.resolve(call.notification, run_, call.folder(), path, (flags & AT_SYMLINK_NOFOLLOW) == 0)
        .pin();
}

Fd FileCalls::own_file_of(const Arguments& call, int flags) const {
    Fd file = file_of(call, flags);
    if (!view_.is_own(file)) fail_with(EROFS);
    return file;
}

/// Returns the path of a folder entry that the call makes or removes. Throws unless it is in the scratch
/// space.
std::string FileCalls::entry_of(const Arguments& call, bool is_new) const {
    ResolvedPath entry = resolve(call, false);
    const bool is_inside = entry.access == PathAccess::own && entry.path != view_.scratch();
    if (is_inside && !entry.ends_in_dot) return std::move(entry.path);
    // `mkdir -p` makes each folder of a path in turn, and needs EEXIST for the outer folders.
    if (is_new && try_open(AT_FDCWD, entry.path, O_PATH | O_NOFOLLOW)) fail_with(EEXIST);
    fail_with(is_inside ? EINVAL : EROFS);
}

void FileCalls::check_opening(const ResolvedPath& file, int flags) const {
    if (file.descriptor) {
        const FileId id = FileId::of(file.descriptor.get());
        const bool is_given = std::ranges::count(given_.writable, id) > 0 ||
                              (std::ranges::count(given_.readable, id) > 0 && !is_for_writing(flags));
        const bool is_pipe = read_link(AT_FDCWD, link_to(file.descriptor)).starts_with("pipe:");
        if (!is_given && !is_pipe && !view_.is_own(file.descriptor)) fail_with(EACCES);
    } else if (file.access == PathAccess::search) {
        fail_with(EACCES);
    } else if (file.access == PathAccess::read && (is_for_writing(flags) || (flags & O_CREAT) != 0)) {
        fail_with(EROFS);
    }
}

void FileCalls::open(const Arguments& call) {
    int flags = call.flags(0);
    // The kernel cannot pass an O_PATH descriptor to the caller, and a descriptor for reading serves as well.
    if ((flags & O_PATH) != 0)
        flags = O_RDONLY | O_NONBLOCK | (flags & (O_CLOEXEC | O_DIRECTORY | O_NOFOLLOW));
    const bool must_be_new = (flags & O_CREAT) != 0 && (flags & O_EXCL) != 0;
    ResolvedPath file = resolve(call, (flags & O_NOFOLLOW) == 0 && !must_be_new);
    if (file.access == PathAccess::search) {
        if (std::optional<std::string> listing = view_.listing_of(file.path))
            file = {std::move(*listing), PathAccess::read};
    }
    check_opening(file, flags);

    // Opening a FIFO waits for the other end, which init must never do. So the caller opens a FIFO itself,
    // and Landlock checks that call.
    const std::string name = file.descriptor ? link_to(file.descriptor) : file.path;
    struct stat status{};
    const bool waits = (flags & O_NONBLOCK) == 0 && (flags & O_ACCMODE) < O_RDWR && !must_be_new;
    if (waits && ::stat(name.c_str(), &status) == 0 && S_ISFIFO(status.st_mode) &&
        !(file.descriptor && read_link(AT_FDCWD, name).starts_with("pipe:"))) {
        // Before ABI version 3, Landlock does not check O_TRUNC on a file that is opened for reading.
        if ((flags & O_ACCMODE) == O_RDONLY && (flags & O_TRUNC) != 0) fail_with(EACCES);
        return call.notification.let_through();
    }

    std::optional<CallersUmask> umask;
    if ((flags & O_CREAT) != 0 || is_unnamed(flags)) umask.emplace(call.notification);
    const auto mode = static_cast<mode_t>(call[call.implied_flags ? 0 : 1]);
    const Fd opened =
        open_or_throw(AT_FDCWD, name, flags | O_NOCTTY | (file.descriptor ? 0 : O_NOFOLLOW), mode);
    if (is_unnamed(flags)) usage_.keep_counting(opened);
    call.notification.answer_with_descriptor(opened, (flags & O_CLOEXEC) != 0);
}

void FileCalls::stat(const Arguments& call) {
    const struct stat status = status_of(file_of(call, call.flags(1)).get());
    call.notification.write(call[0], &status, sizeof status);
    call.answer(0);
}

void FileCalls::statx(const Arguments& call) {
    const Fd file = file_of(call, call.flags(0));
    struct statx status{};
    checked(::statx(file.get(), "", AT_EMPTY_PATH, static_cast<unsigned>(call[1]), &status), "");
    call.notification.write(call[2], &status, sizeof status);
    call.answer(0);
}

void FileCalls::statfs(const Arguments& call) {
    struct statfs status{};
    checked(::fstatfs(file_of(call, 0).get(), &status), "");
    call.notification.write(call[0], &status, sizeof status);
    call.answer(0);
}

void FileCalls::access(const Arguments& call) {
    const Fd file = file_of(call, call.flags(1));
    const auto mode = static_cast<int>(call[0]);
    if ((mode & W_OK) != 0 && !view_.is_own(file) && !S_ISCHR(status_of(file.get()).st_mode))
        fail_with(EROFS);
    call.answer(::access(link_to(file).c_str(), mode));
}

void FileCalls::readlink(const Arguments& call) {
    const std::string target = read_link(AT_FDCWD, resolve(call, false).path);
    const std::size_t size = std::min<std::size_t>(target.size(), static_cast<unsigned>(call[1]));
    call.notification.write(call[0], target.data(), size);
    call.answer(static_cast<long>(size));
}

/// Only the caller itself can change its working folder or execute a program, so init checks the path and
/// lets the call through. Landlock checks what is executed.
void FileCalls::enter(const Arguments& call) {
    file_of(call, call.flags(2));
    call.notification.let_through();
}

void FileCalls::mkdir(const Arguments& call) {
    const CallersUmask umask(call.notification);
    call.answer(::mkdir(entry_of(call, true).c_str(), static_cast<mode_t>(call[0])));
}

void FileCalls::mknod(const Arguments& call) {
    const auto mode = static_cast<mode_t>(call[0]);
    if (S_ISCHR(mode) || S_ISBLK(mode)) fail_with(EPERM);
    const CallersUmask umask(call.notification);
    call.answer(::mknod(entry_of(call, true).c_str(), mode, 0));
}

void FileCalls::unlink(const Arguments& call) {
    const std::string path = entry_of(call, false);
    const Fd removed = open_or_throw(AT_FDCWD, path, O_PATH | O_NOFOLLOW);
    checked(::unlinkat(AT_FDCWD, path.c_str(), call.flags(0)), "");
    usage_.keep_counting(removed);
    call.answer(0);
}

void FileCalls::rename(const Arguments& call) {
    const Arguments second = call.second_file();
    const std::string from = entry_of(call, false);
    const std::string to = entry_of(second, false);
    const Fd replaced = try_open(AT_FDCWD, to, O_PATH | O_NOFOLLOW);
    const auto flags = static_cast<unsigned>(second.flags(0));
    checked(::renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), flags), "");
    if (replaced) usage_.keep_counting(replaced);
    call.answer(0);
}

void FileCalls::link(const Arguments& call) {
    const Arguments second = call.second_file();
    const int flags = second.flags(0);
    const Fd file = file_of(call, flags | ((flags & AT_SYMLINK_FOLLOW) != 0 ? 0 : AT_SYMLINK_NOFOLLOW));
    if (!view_.is_own(file)) fail_with(EXDEV);
    call.answer(::linkat(AT_FDCWD, link_to(file).c_str(), AT_FDCWD, entry_of(second, true).c_str(),
                         AT_SYMLINK_FOLLOW));
}

void FileCalls::symlink(const Arguments& call) {
    const std::string target = call.notification.read_path(call.notification.argument(0));
    call.answer(::symlink(target.c_str(), entry_of({call.notification, call.naming, 0, 1}, true).c_str()));
}

void FileCalls::truncate(const Arguments& call) {
    if (call[0] > usage_.size_limit()) fail_with(EFBIG);
    call.answer(::truncate(link_to(own_file_of(call, 0)).c_str(), static_cast<off_t>(call[0])));
}

void FileCalls::chmod(const Arguments& call) {
    call.answer(::chmod(link_to(own_file_of(call, 0)).c_str(), static_cast<mode_t>(call[0])));
}

void FileCalls::chown(const Arguments& call) {
    call.answer(::fchownat(own_file_of(call, call.flags(2)).get(), "", static_cast<uid_t>(call[0]),
                           static_cast<gid_t>(call[1]), AT_EMPTY_PATH));
}

void FileCalls::set_times(const Arguments& call) {
    std::array<timespec, 2> times{{{0, UTIME_NOW}, {0, UTIME_NOW}}};
    if (call[0] != 0)
        std::memcpy(times.data(), call.notification.read(call[0], sizeof times).data(), sizeof times);
    call.answer(::utimensat(AT_FDCWD, link_to(own_file_of(call, call.flags(1))).c_str(), times.data(), 0));
}

}  // namespace grader::runner::helper
