// This file defines the stream on which Beast reads and writes. Only connection.cpp uses it.
//
// Beast's own streams do not fit. Its ssl_stream keeps four buffers of 17 KiB for as long as a connection is
// open, and a contest has thousands of idle connections. Its tcp_stream closes the socket at a timeout, which
// leaves no way to answer with a 408.
#pragma once

#include <sys/socket.h>

#include <array>
#include <boost/asio/compose.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/buffers_prefix.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "base/fd.hpp"
#include "server/http/loop.hpp"
#include "server/http/tls.hpp"

namespace grader::server::http {

using ErrorCode = boost::system::error_code;

/// A TCP connection with a deadline and optional TLS. It runs one operation at a time.
///
/// An operation that would have to wait beyond the deadline fails with `timed_out`, and the socket stays
/// usable. An operation on a connection that has ended, for whatever reason, fails with `connection_aborted`.
class Socket {
public:
    using executor_type = Executor;

    /// Asio passes at most this many buffers to one system call.
    static constexpr std::size_t max_buffers_per_write = 64;

    Socket(const Executor& executor, Fd accepted) : tcp_(std::make_shared<Tcp>(executor)), timer_(executor) {
        // Asio uses the protocol only to parse addresses, so v4() also serves an IPv6 connection here.
        tcp_->assign(asio::ip::tcp::v4(), accepted.get());
        accepted.release();
        tcp_->non_blocking(true);
    }

    Executor get_executor() { return tcp_->get_executor(); }

    /// Sets the deadline for the operations that start after this call.
    void set_deadline(Clock::time_point deadline) { deadline_ = deadline; }
    bool is_past_deadline() const { return Clock::now() >= deadline_; }

    /// Makes the pending operation time out at once, unless it can finish without waiting.
    void interrupt() {
        deadline_ = Clock::time_point::min();
        tcp_->cancel();
    }

    /// Makes the pending operation, and all later ones, fail.
    void abort() { ::shutdown(tcp_->native_handle(), SHUT_RDWR); }

    /// Tells the client that nothing more will be written. Later reads are not decrypted.
    void finish_writing() {
        if (tls_) tls_->send_close_notify();
        tls_.reset();
        ::shutdown(tcp_->native_handle(), SHUT_WR);
    }

private:
    using Tcp = asio::basic_stream_socket<asio::ip::tcp, Executor>;

    /// Calls `attempt`, which never blocks, each time the socket becomes ready, until it has a result.
    template <class Attempt, class Token>
    auto async_retry(Attempt attempt, Token&& token) {
        auto step = [this, attempt = std::move(attempt), result = std::optional<Transfer>(),
                     has_waited = false](auto& self, ErrorCode /*ignored*/ = {}) mutable -> void {
            if (!result) {
                const Transfer transfer = attempt();
                const bool needs_input = transfer.status == IoStatus::needs_input;
                if ((needs_input || transfer.status == IoStatus::needs_room) && !is_past_deadline()) {
                    has_waited = true;
                    start_timer();
                    return tcp_->async_wait(needs_input ? Tcp::wait_read : Tcp::wait_write, std::move(self));
                }
                result = transfer;
                // Completing through the loop's queue keeps a fast client from starving the others.
                if (!has_waited) return asio::post(get_executor(), std::move(self));
            }
            self.complete(error_of(result->status), result->bytes);
        };
        return asio::async_compose<Token, void(ErrorCode, std::size_t)>(std::move(step), token, *tcp_);
    }

public:
    /// Performs the TLS handshake. If the client speaks something else, this fails with `no_protocol_option`
    /// and the socket stays plain.
    template <class Token>
    auto async_start_tls(const TlsContext& context, Token&& token) {
        return async_retry([this, &context] { return handshake(context); }, std::forward<Token>(token));
    }

    template <class Buffers, class Token>
    auto async_read_some(const Buffers& buffers, Token&& token) {
        const asio::mutable_buffer buffer = boost::beast::buffers_front(buffers);
        return async_retry([this, buffer] { return read(buffer); }, std::forward<Token>(token));
    }

    template <class Buffers, class Token>
    auto async_write_some(const Buffers& buffers, Token&& token) {
        // Beast passes many types of buffer sequence. Copying the descriptors into a vector lets the
        // remaining code be instantiated only once.
        std::vector<asio::const_buffer> first;
        first.reserve(max_buffers_per_write);
        for (const asio::const_buffer buffer : boost::beast::buffers_range_ref(buffers)) {
            if (first.size() == max_buffers_per_write) break;
            first.push_back(buffer);
        }
        return async_retry(std::bind_front(&Socket::write, this, std::move(first)),
                           std::forward<Token>(token));
    }

private:
    static ErrorCode error_of(IoStatus status) {
        if (status == IoStatus::done) return {};
        if (status == IoStatus::ended) return asio::error::connection_aborted;
        return status == IoStatus::not_tls ? asio::error::no_protocol_option : asio::error::timed_out;
    }

    static Transfer transfer_of(std::size_t bytes, const ErrorCode& error, IoStatus if_blocked) {
        if (!error) return {bytes};
        return {0, error == asio::error::would_block ? if_blocked : IoStatus::ended};
    }

    Transfer handshake(const TlsContext& context) {
        if (!tls_) {
            char first = 0;
            ErrorCode error;
            tcp_->receive(asio::buffer(&first, 1), Tcp::message_peek, error);
            if (error) return transfer_of(0, error, IoStatus::needs_input);
            if (first != tls_handshake_byte) return {0, IoStatus::not_tls};
            tls_.emplace(context, tcp_->native_handle());
        }
        return tls_->handshake();
    }

    Transfer read(asio::mutable_buffer buffer) {
        if (tls_) return tls_->read({static_cast<char*>(buffer.data()), buffer.size()});
        ErrorCode error;
        const std::size_t bytes = tcp_->read_some(buffer, error);
        return transfer_of(bytes, error, IoStatus::needs_input);
    }

    Transfer write(const std::vector<asio::const_buffer>& buffers) {
        if (tls_) {
            // Small buffers are joined, or each would become a TLS record and a packet of its own.
            std::array<char, tls_record_size> record;
            return tls_->write({record.data(), asio::buffer_copy(asio::buffer(record), buffers)});
        }
        ErrorCode error;
        const std::size_t bytes = tcp_->write_some(buffers, error);
        return transfer_of(bytes, error, IoStatus::needs_room);
    }

    /// A new deadline is usually later than the last, so a timer that would fire before the deadline is left
    /// running. An early wake-up costs one more attempt, which is cheaper than setting the timer for every
    /// request.
    void start_timer() {
        if (timer_.expiry() > Clock::now() && timer_.expiry() <= deadline_) return;
        timer_.expires_at(deadline_);
        timer_.async_wait([weak = std::weak_ptr(tcp_)](const ErrorCode& error) {
            if (const auto tcp = weak.lock(); tcp && !error) tcp->cancel();
        });
    }

    /// The pointer is shared because the timer's handler may run after this object is destroyed.
    std::shared_ptr<Tcp> tcp_;
    std::optional<TlsSession> tls_;
    Timer timer_;
    Clock::time_point deadline_;
};

}  // namespace grader::server::http
