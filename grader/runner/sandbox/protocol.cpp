#include "runner/sandbox/protocol.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>

namespace grader::runner::protocol {
namespace {

constexpr std::size_t max_fds = 8 + max_shared_fifos;
constexpr std::size_t longest_message = 128 * KiB;

struct ControlBuffer {
    alignas(cmsghdr) std::array<char, CMSG_SPACE(max_fds * sizeof(int))> bytes{};
};

}  // namespace

bool send(int socket, std::string_view bytes, std::span<const int> fds) {
    if (bytes.size() > longest_message || fds.size() > max_fds) {
        throw std::length_error("the command is longer than the sandbox's limit of 128 KiB");
    }
    iovec data{const_cast<char*>(bytes.data()), bytes.size()};
    ControlBuffer control;
    msghdr header{};
    header.msg_iov = &data;
    header.msg_iovlen = 1;
    if (!fds.empty()) {
        header.msg_control = control.bytes.data();
        header.msg_controllen = CMSG_SPACE(fds.size_bytes());
        auto* rights = reinterpret_cast<cmsghdr*>(control.bytes.data());
        rights->cmsg_level = SOL_SOCKET;
        rights->cmsg_type = SCM_RIGHTS;
        rights->cmsg_len = CMSG_LEN(fds.size_bytes());
        std::memcpy(CMSG_DATA(rights), fds.data(), fds.size_bytes());
    }
    if (TEMP_FAILURE_RETRY(::sendmsg(socket, &header, MSG_NOSIGNAL)) >= 0) return true;
    if (errno == EPIPE || errno == ECONNRESET) return false;
    throw_errno("cannot send on the sandbox's socket");
}

std::optional<Message> receive(int socket) {
    std::array<char, longest_message> buffer;
    iovec data{buffer.data(), buffer.size()};
    ControlBuffer control;
    msghdr header{};
    header.msg_iov = &data;
    header.msg_iovlen = 1;
    header.msg_control = control.bytes.data();
    header.msg_controllen = control.bytes.size();
    const ssize_t size = TEMP_FAILURE_RETRY(::recvmsg(socket, &header, MSG_CMSG_CLOEXEC));
    if (size == 0 || (size < 0 && errno == ECONNRESET)) return std::nullopt;

    Message message;
    message.bytes.assign(buffer.data(),
                         static_cast<std::size_t>(checked(size, "cannot read the sandbox's socket")));
    if (const cmsghdr* rights = CMSG_FIRSTHDR(&header);
        rights != nullptr && rights->cmsg_type == SCM_RIGHTS) {
        for (std::size_t at = 0; CMSG_LEN(at) < rights->cmsg_len; at += sizeof(int)) {
            int fd = -1;
            std::memcpy(&fd, CMSG_DATA(rights) + at, sizeof fd);
            message.fds.emplace_back(fd);
        }
    }
    if ((header.msg_flags & (MSG_TRUNC | MSG_CTRUNC)) != 0) throw wire::Malformed();
    return message;
}

}  // namespace grader::runner::protocol
