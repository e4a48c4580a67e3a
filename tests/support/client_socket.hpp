#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "base/fd.hpp"

struct ssl_st;

namespace grader::testing {

struct ClientOptions {
    /// This PEM file holds the only certificate that the client trusts. It is empty for plain HTTP.
    std::filesystem::path certificate{};
    /// The client waits this long for each step that must succeed.
    Duration patience = std::chrono::seconds(30);
};

/// A connection to a port of 127.0.0.1, with or without TLS.
class ClientSocket {
public:
    explicit ClientSocket(std::uint16_t port, const ClientOptions& options = {});

    void send(std::string_view bytes);
    /// Returns the next bytes, an empty string at the end of the connection, or nothing if `timeout` passes.
    std::optional<std::string> receive(Duration timeout);
    /// Returns the descriptor, so that one thread can poll many streams.
    int fd() const { return fd_.get(); }

private:
    bool wait(short events, Duration timeout) const;
    void start_tls(const std::filesystem::path& certificate);

    Fd fd_;
    Duration patience_;
    std::shared_ptr<ssl_st> tls_;
};

/// Writes a new self-signed certificate for 127.0.0.1, and its key, as PEM files.
void make_certificate(const std::filesystem::path& certificate, const std::filesystem::path& key);

}  // namespace grader::testing
