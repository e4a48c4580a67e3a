// This file declares the HTTP server and its options.
#pragma once

#include <cstdint>
#include <filesystem>

#include "server/http/http.hpp"

namespace grader::server::http {

struct Address {
    /// The host is a name, or an IP address without brackets. An empty host means every interface.
    std::string host;
    std::uint16_t port = 0;
};

/// Parses "HOST:PORT", "[::1]:8080", "HOST", "PORT" or ":PORT", of which the last means every interface. A
/// missing host or port is taken from `defaults`. Throws InputError for any other text.
Address parse_address(std::string_view text, const Address& defaults);

struct ServerLimits {
    /// A client has this long for the TLS handshake, and this long again from the first byte of a request to
    /// the end of its head.
    Duration head_time = std::chrono::seconds(10);
    /// A connection is closed when it has waited this long for a request.
    Duration idle_time = std::chrono::seconds(60);
    /// A body, in either direction, must be transferred within head_time plus one second for each
    /// `slowest_rate` bytes. With the defaults, an upload of 80 KiB has 20 seconds.
    Bytes slowest_rate = 8 * KiB;
    Bytes head_size = 16 * KiB;
    /// This limits the total size of the request bodies that are being read. One body at a time may exceed
    /// the limit.
    Bytes bodies_in_memory = 128 * MiB;
    /// The server allows fewer connections if the process may not open so many files. At the limit, a new
    /// connection replaces the connection that has waited longest for a request.
    std::size_t connections = 10'000;
    /// The client of a stream is disconnected when more than this many bytes wait for it.
    Bytes stream_backlog = 4 * MiB;
};

struct ServerOptions {
    /// Port 0 asks for any free port.
    Address address;
    /// The certificate and the key are PEM files. Both are empty for plain HTTP.
    std::filesystem::path certificate{};
    std::filesystem::path key{};
    ServerLimits limits{};
    unsigned threads = 2;
};

class Server {
public:
    /// Binds the port, but answers no request until start() is called. Throws InputError if the address or
    /// the TLS files are unusable.
    explicit Server(const ServerOptions& options);
    ~Server();

    void start(Handler handler);
    /// Closes the port and every connection. The handler is never called after this function returns. The
    /// handler itself must not call this function.
    void stop();

    bool is_loopback() const;
    std::uint16_t port() const;
    /// Returns the URLs at which a browser finds the server, such as "http://127.0.0.1:8080/". A server on
    /// every interface has a URL for each address of the machine, with loopback last.
    std::vector<std::string> urls() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace grader::server::http
