// The listening socket. Asio's own would not be close-on-exec from the start, nor would those it accepts.
#pragma once

#include "base/fd.hpp"
#include "server/http/server.hpp"

namespace grader::server::http {

struct Accepted {
    /// Empty on failure, with errno set.
    Fd socket;
    std::string peer;
};

class Listener {
public:
    /// Throws InputError.
    explicit Listener(const Address& address);

    /// Never waits.
    Accepted accept() const;
    void close() { socket_ = Fd(); }

    int fd() const { return socket_.get(); }
    std::uint16_t port() const { return port_; }
    bool is_loopback() const;
    /// The names or addresses by which it is reached, loopback last.
    std::vector<std::string> hosts() const;

private:
    Fd socket_;
    std::string given_host_;
    std::string ip_;
    std::uint16_t port_ = 0;
};

/// "HOST:PORT", with brackets where they are needed.
std::string authority_of(const Address& address);

}  // namespace grader::server::http
