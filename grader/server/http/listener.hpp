// This file opens the listening socket and accepts connections. Asio's acceptor is not used because it cannot
// set close-on-exec when it makes a socket, so a program that another thread starts could inherit the socket.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/fd.hpp"
#include "server/http/server.hpp"

namespace grader::server::http {

class Listener {
public:
    /// Binds the port. Throws InputError if the address is unusable.
    explicit Listener(const Address& address);

    /// Hands over the listening socket. Every later call returns an empty Fd.
    Fd take_socket() { return std::move(socket_); }

    std::uint16_t port() const { return port_; }
    bool is_loopback() const;
    /// Returns the names or addresses by which clients reach the port, with loopback last.
    std::vector<std::string> hosts() const;

private:
    Fd socket_;
    std::string given_host_;
    std::string ip_;
    std::uint16_t port_ = 0;
};

struct Accepted {
    /// The socket is empty if accepting failed, and errno then says why.
    Fd socket;
    std::string peer;
};

/// Accepts one connection without waiting.
Accepted accept_from(int listening_socket);

/// Returns "HOST:PORT", with brackets around an IPv6 address.
std::string authority_of(const Address& address);

}  // namespace grader::server::http
