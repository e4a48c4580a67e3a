#include "server/http/transport.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>

namespace grader::server::http {
namespace {

class PlainTransport final : public Transport {
public:
    explicit PlainTransport(int socket) : socket_(socket) {}

    Transfer read(std::span<char> buffer) override {
        return outcome(::recv(socket_, buffer.data(), buffer.size(), 0), IoStatus::needs_input);
    }

    Transfer write(std::span<const std::string_view> pieces) override {
        std::array<iovec, max_pieces_per_write> vectors;
        msghdr message{};
        message.msg_iov = vectors.data();
        for (const std::string_view piece : pieces)
            vectors.at(message.msg_iovlen++) = {const_cast<char*>(piece.data()), piece.size()};
        return outcome(::sendmsg(socket_, &message, MSG_NOSIGNAL), IoStatus::needs_room);
    }

    void finish() override { ::shutdown(socket_, SHUT_WR); }
    bool is_shaking_hands() const override { return false; }

private:
    static Transfer outcome(ssize_t count, IoStatus if_busy) {
        if (count > 0) return {static_cast<std::size_t>(count)};
        return {0, count < 0 && (errno == EAGAIN || errno == EINTR) ? if_busy : IoStatus::ended};
    }

    int socket_;
};

}  // namespace

std::unique_ptr<Transport> plain_transport(int socket) {
    return std::make_unique<PlainTransport>(socket);
}

}  // namespace grader::server::http
