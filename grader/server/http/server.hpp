#pragma once

#include <cstdint>
#include <filesystem>

#include "server/http/http.hpp"

namespace grader::server::http {

struct Address {
    /// A name or an IP address, without brackets; empty for every interface.
    std::string host;
    std::uint16_t port = 0;
};

/// Reads "HOST:PORT", "[::1]:8080", "HOST", "PORT" and ":PORT", which is every interface. What is left out
/// comes from `usual`. Throws InputError.
Address parse_address(std::string_view text, const Address& usual);

struct ServerLimits {
    /// For a TLS handshake, and for a request's head from its first byte.
    Duration head_time = std::chrono::seconds(10);
    /// Between requests.
    Duration idle_time = std::chrono::seconds(60);
    /// A body, in either direction, has head_time and one more second for each of this many bytes.
    Bytes slowest_rate = 8 * KiB;
    Bytes head_size = 16 * KiB;
    /// Of all request bodies that are being read, apart from a single one that is larger by itself.
    Bytes bodies_in_memory = 128 * MiB;
    /// Fewer if the process may not open so many files. When they are used up, the one that has waited
    /// longest for a request makes room.
    std::size_t connections = 10'000;
    Bytes stream_backlog = 4 * MiB;
};

struct ServerOptions {
    /// Port 0 is any free one.
    Address address;
    /// PEM files; both empty for plain HTTP.
    std::filesystem::path certificate{};
    std::filesystem::path key{};
    ServerLimits limits{};
    unsigned threads = 2;
};

class Server {
public:
    /// Takes the port, but answers nobody yet. Throws InputError if the address or the TLS files are
    /// unusable.
    explicit Server(const ServerOptions& options);
    ~Server();

    void start(Handler handler);
    /// Closes the port and every connection. The handler is not called once this has returned, and must not
    /// call it.
    void stop();

    bool is_loopback() const;
    std::uint16_t port() const;
    /// Where a browser finds it, such as "http://127.0.0.1:8080/": one for each of this machine's addresses
    /// if it listens on them all, with loopback last.
    std::vector<std::string> urls() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace grader::server::http
