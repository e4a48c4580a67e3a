#include "runner/sandbox/helper/notification.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/uio.h>

#include <bit>
#include <cerrno>
#include <climits>
#include <system_error>

#include "runner/sandbox/helper/processes.hpp"

namespace grader::runner::helper {

void fail_with(int error) {
    throw std::system_error(error, std::generic_category());
}

std::optional<Notification> Notification::receive(int listener) {
    Notification call(listener);
    if (::ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call.request_) != 0) return std::nullopt;
    return call;
}

pid_t Notification::process() const {
    return static_cast<pid_t>(number_after(read_proc(thread(), "status"), "Tgid:"));
}

mode_t Notification::umask() const {
    return static_cast<mode_t>(number_after(read_proc(thread(), "status"), "Umask:", 8));
}

std::string Notification::proc_path(const std::string& name) const {
    return helper::proc_path(thread(), name);
}

Fd Notification::descriptor(int fd) const {
    Fd file = try_open(AT_FDCWD, proc_path("fd/" + std::to_string(fd)), O_PATH);
    if (!file) fail_with(EBADF);
    return file;
}

std::string Notification::read(std::uint64_t address, std::size_t size) const {
    std::string bytes(size, '\0');
    const iovec local{bytes.data(), size};
    const iovec remote{std::bit_cast<void*>(address), size};
    if (checked(::process_vm_readv(thread(), &local, 1, &remote, 1, 0), "") != std::ssize(bytes))
        fail_with(EFAULT);
    // If the caller has died, its id could have named another process during the read.
    check_still_waiting();
    return bytes;
}

std::string Notification::read_path(std::uint64_t address) const {
    // No piece crosses a page's end, since the next page may not exist.
    constexpr std::size_t piece = 512;
    std::string path;
    while (path.find('\0') == std::string::npos && path.size() < PATH_MAX)
        path += read(address + path.size(), piece - (address + path.size()) % piece);
    if (path.find('\0') >= PATH_MAX) fail_with(ENAMETOOLONG);
    path.resize(path.find('\0'));
    return path;
}

void Notification::write(std::uint64_t address, const void* data, std::size_t size) const {
    const iovec local{const_cast<void*>(data), size};
    const iovec remote{std::bit_cast<void*>(address), size};
    check_still_waiting();
    if (::process_vm_writev(thread(), &local, 1, &remote, 1, 0) != static_cast<ssize_t>(size))
        fail_with(EFAULT);
}

void Notification::check_still_waiting() const {
    checked(::ioctl(listener_, SECCOMP_IOCTL_NOTIF_ID_VALID, &request_.id), "");
}

void Notification::send(seccomp_notif_resp response) const {
    // Sending fails only if the caller no longer waits.
    ::ioctl(listener_, SECCOMP_IOCTL_NOTIF_SEND, &response);
}

void Notification::answer(long result) const {
    send({request_.id, result, 0, 0});
}

void Notification::answer_with_error(int error) const {
    send({request_.id, 0, -error, 0});
}

void Notification::let_through() const {
    send({request_.id, 0, 0, SECCOMP_USER_NOTIF_FLAG_CONTINUE});
}

int Notification::add_descriptor(const Fd& file, std::uint32_t flags, int fd, bool closes_on_exec) const {
    const seccomp_notif_addfd addition{request_.id, flags, static_cast<std::uint32_t>(file.get()),
                                       static_cast<std::uint32_t>(fd), closes_on_exec ? O_CLOEXEC : 0U};
    return checked(::ioctl(listener_, SECCOMP_IOCTL_NOTIF_ADDFD, &addition), "");
}

int Notification::answer_with_descriptor(const Fd& file, bool closes_on_exec) const {
    return add_descriptor(file, SECCOMP_ADDFD_FLAG_SEND, 0, closes_on_exec);
}

void Notification::replace_descriptor(int fd, const Fd& file, bool closes_on_exec) const {
    add_descriptor(file, SECCOMP_ADDFD_FLAG_SETFD, fd, closes_on_exec);
}

}  // namespace grader::runner::helper
