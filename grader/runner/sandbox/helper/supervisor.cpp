#include "runner/sandbox/helper/supervisor.hpp"

#include <fcntl.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <system_error>

namespace grader::runner::helper {
namespace {

/// A user may have only 128 inotify instances by default, and other programs need theirs.
constexpr unsigned max_inotify_instances = 16;

std::string read_socket_path(const Notification& call) {
    constexpr std::size_t path_offset = offsetof(sockaddr_un, sun_path);
    const auto size = static_cast<std::size_t>(call.integer(2));
    if (size <= path_offset || size > sizeof(sockaddr_un)) fail_with(EINVAL);
    std::string path = call.read(call.argument(1) + path_offset, size - path_offset);
    path.resize(std::min(path.size(), path.find('\0')));
    // An abstract socket address belongs to no folder, so it could be anyone's.
    if (path.empty()) fail_with(EACCES);
    return path;
}

sockaddr_un socket_address(const std::string& path) {
    sockaddr_un address{AF_UNIX, {}};
    if (path.size() >= sizeof address.sun_path) fail_with(ENAMETOOLONG);
    path.copy(address.sun_path, path.size());
    return address;
}

}  // namespace

void Supervisor::serve() {
    const std::optional<Notification> call = Notification::receive(listener_);
    if (!call) return;
    try {
        dispatch(*call);
    } catch (const std::system_error& error) {
        call->answer_with_error(error.code().value());
    }
}

void Supervisor::dispatch(const Notification& call) {
    switch (call.number()) {
        case SYS_kill:
        case SYS_tkill:
        case SYS_tgkill:
        case SYS_rt_sigqueueinfo:
        case SYS_rt_tgsigqueueinfo: return signal(call);
        case SYS_setsid:
        case SYS_setpgid: return change_group(call);
        case SYS_fcntl:
        case SYS_flock: return lock(call);
        case SYS_bind:
        case SYS_connect: return bind_or_connect(call);
        case SYS_memfd_create: return make_memory_file(call);
#ifdef SYS_inotify_init
        case SYS_inotify_init:
#endif
        case SYS_inotify_init1: return make_inotify(call);
        case SYS_inotify_add_watch: return add_watch(call);
        default: return files_.serve(call);
    }
}

void Supervisor::signal(const Notification& call) const {
    const pid_t target = call.integer(0);
    const bool is_to_group = call.number() == SYS_kill && target <= 0;
    if (is_to_group ? target != 0 && !run_.has_group(-static_cast<long>(target)) : !run_.contains(target))
        fail_with(ESRCH);
    call.let_through();
}

void Supervisor::change_group(const Notification& call) {
    const bool names_group = call.number() == SYS_setpgid && (call.integer(0) != 0 || call.integer(1) != 0);
    const pid_t group = !names_group ? call.process() : call.integer(call.integer(1) != 0 ? 1 : 0);
    if (!run_.contains(group) && !run_.has_group(group)) fail_with(EPERM);
    run_.add_group(group);
    call.let_through();
}

/// A lock on a file that others can open would let runs communicate, and could block the machine's own
/// programs.
void Supervisor::lock(const Notification& call) const {
    const Fd file = call.descriptor(call.integer(0));
    if (!view_.is_own(file) && std::ranges::count(given_.writable, FileId::of(file.get())) == 0)
        fail_with(ENOLCK);
    call.let_through();
}

/// Init makes a socket of its own and puts that in place of the caller's, since the caller could change the
/// address after it was checked.
void Supervisor::bind_or_connect(const Notification& call) const {
    const int fd = call.integer(0);
    if (!S_ISSOCK(status_of(call.descriptor(fd).get()).st_mode)) fail_with(ENOTSOCK);
    const bool binds = call.number() == SYS_bind;
    ResolvedPath file = view_.resolve(call, run_, AT_FDCWD, read_socket_path(call), !binds);
    const Fd socket(checked(::socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0), ""));
    if (binds) {
        if (file.access != PathAccess::own) fail_with(EROFS);
        const sockaddr_un address = socket_address(file.path);
        checked(::bind(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address), "");
    } else {
        const Fd listening = std::move(file).pin();
        if (!view_.is_own(listening)) fail_with(EACCES);
        const sockaddr_un address = socket_address(link_to(listening));
        checked(::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address), "");
    }
    const auto flags = number_after(read_proc(call.thread(), "fdinfo/" + std::to_string(fd)), "flags:", 8);
    checked(::fcntl(socket.get(), F_SETFL, flags & O_NONBLOCK), "");
    call.replace_descriptor(fd, socket, (flags & O_CLOEXEC) != 0);
    call.answer(0);
}

/// A real memfd would count against no limit, so the caller gets an unnamed file in its scratch space.
void Supervisor::make_memory_file(const Notification& call) {
    const Fd file = open_or_throw(AT_FDCWD, view_.scratch(), O_TMPFILE | O_RDWR, 0700);
    usage_.keep_counting(file);
    call.answer_with_descriptor(file, (call.argument(1) & MFD_CLOEXEC) != 0);
}

/// Init keeps a copy of each inotify instance, so that it can add the watches itself.
void Supervisor::make_inotify(const Notification& call) {
    if (++inotify_count_ > max_inotify_instances) fail_with(EMFILE);
    const int flags = call.number() == SYS_inotify_init1 ? call.integer(0) : 0;
    Fd instance(checked(::inotify_init1(flags | IN_CLOEXEC), ""));
    const int fd = call.answer_with_descriptor(instance, (flags & IN_CLOEXEC) != 0);
    inotify_[fd] = std::move(instance);
}

void Supervisor::add_watch(const Notification& call) const {
    const auto instance = inotify_.find(call.integer(0));
    if (instance == inotify_.end()) fail_with(EINVAL);
    const auto mask = static_cast<std::uint32_t>(call.argument(2));
    const Fd file =
        view_.resolve(call, run_, AT_FDCWD, call.read_path(call.argument(1)), (mask & IN_DONT_FOLLOW) == 0)
            .pin();
    if (!view_.is_own(file)) fail_with(EACCES);
    call.answer(checked(::inotify_add_watch(instance->second.get(), link_to(file).c_str(),
                                            mask & ~std::uint32_t{IN_DONT_FOLLOW}),
                        ""));
}

}  // namespace grader::runner::helper
