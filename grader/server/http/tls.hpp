// This file wraps OpenSSL for the server. Only tls.cpp includes OpenSSL's headers.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

struct ssl_ctx_st;
struct ssl_st;

namespace grader::server::http {

/// Every TLS connection starts with this byte, and no HTTP request does.
inline constexpr char tls_handshake_byte = 0x16;
inline constexpr std::size_t tls_record_size = 16384;

enum class IoStatus { done, needs_input, needs_room, ended, not_tls };

/// The result of a read or write that never blocks: a count of bytes, or the reason why none moved.
struct Transfer {
    std::size_t bytes = 0;
    IoStatus status = IoStatus::done;
};

/// The server's certificate, key and TLS settings.
class TlsContext {
public:
    /// Reads the two PEM files. Throws InputError if either is unusable.
    TlsContext(const std::filesystem::path& certificate, const std::filesystem::path& key);

private:
    friend class TlsSession;
    std::shared_ptr<ssl_ctx_st> context_;
};

/// The server's side of TLS on a non-blocking socket, which the caller owns. An idle session holds no buffer.
class TlsSession {
public:
    TlsSession(const TlsContext& context, int socket);

    Transfer handshake();
    Transfer read(std::span<char> buffer);
    /// If the write has to wait, the next call must pass the same bytes.
    Transfer write(std::string_view bytes);
    void send_close_notify();

private:
    Transfer transfer_of(int result) const;

    std::unique_ptr<ssl_st, void (*)(ssl_st*)> session_;
};

}  // namespace grader::server::http
