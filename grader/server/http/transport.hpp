// Bytes over a non-blocking socket, with or without TLS.
#pragma once

#include <memory>
#include <span>
#include <string_view>

namespace grader::server::http {

enum class IoStatus { none, needs_input, needs_room, ended, not_tls };

/// Some bytes, or else the reason for none.
struct Transfer {
    std::size_t bytes = 0;
    IoStatus status = IoStatus::none;
};

inline constexpr std::size_t max_pieces_per_write = 64;

/// Does not own its socket.
class Transport {
public:
    virtual ~Transport() = default;

    virtual Transfer read(std::span<char> buffer) = 0;
    /// After an obstacle, the next call must start with the same bytes.
    virtual Transfer write(std::span<const std::string_view> pieces) = 0;
    /// Tells the client that no more will be written.
    virtual void finish() = 0;
    virtual bool is_shaking_hands() const = 0;
};

std::unique_ptr<Transport> plain_transport(int socket);

}  // namespace grader::server::http
