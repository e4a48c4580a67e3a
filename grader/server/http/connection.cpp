// This file serves one connection as a coroutine: it reads a request with Beast, passes it to the handler,
// writes the response, and starts again. Connection::serve() is the place to start reading.
#include "server/http/connection.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <ctime>
#include <exception>
#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "base/log.hpp"
#include "base/text.hpp"
#include "server/http/messages.hpp"
#include "server/http/response_queue.hpp"
#include "server/http/socket.hpp"

namespace grader::server::http {
namespace {

namespace beast = boost::beast;
using boost::system::system_error;
using RequestParser = beast::http::request_parser<beast::http::string_body>;

constexpr std::size_t read_size = 16 * KiB;

/// Computes the deadline for transferring more of a body. Each transferred byte extends the deadline.
struct BodyDeadline {
    Clock::time_point start = Clock::now();
    Clock::time_point latest = start;
    Bytes bytes = 0;

    void note(Bytes more) {
        if (more > 0) latest = Clock::now();
        bytes += more;
    }

    Clock::time_point time(const ServerLimits& limits) const {
        const double earned =
            static_cast<double>(bytes) / static_cast<double>(std::max<Bytes>(limits.slowest_rate, 1));
        // The second limit keeps a client that began fast from using the gained time to stall.
        return std::min(start + limits.head_time + from_seconds(earned),
                        latest + std::max(limits.idle_time, limits.head_time));
    }
};

/// A Beast body that writes the chunks of a ResponseQueue without copying them. When a stream has no chunk
/// ready, the write fails with `need_buffer`, and can be resumed later.
struct QueueBody {
    using value_type = ResponseQueue*;

    class writer {
    public:
        using const_buffers_type = std::span<const asio::const_buffer>;

        writer(const auto& /*head*/, ResponseQueue* queue) : queue_(queue) {}

        static void init(ErrorCode& error) { error = {}; }

        /// Beast calls this function when it has written all the buffers that the last call returned.
        boost::optional<std::pair<const_buffers_type, bool>> get(ErrorCode& error) {
            // The chunked encoding adds four buffers, which should fit into the same system call.
            constexpr std::size_t max_chunks = Socket::max_buffers_per_write - 4;
            // Each chunk is released as soon as it is written.
            chunks_.resize(chunks_.size() - buffers_.size());
            if (chunks_.empty()) {
                chunks_ = queue_->take_chunks();
                std::ranges::reverse(chunks_);
            }
            buffers_ = std::vector<asio::const_buffer>(std::min(chunks_.size(), max_chunks));
            for (std::size_t index = 0; index < buffers_.size(); ++index)
                buffers_[index] = asio::buffer(*chunks_[chunks_.size() - 1 - index]);
            const bool has_more = chunks_.size() > buffers_.size() || !queue_->is_finished();
            error = {};
            if (!buffers_.empty()) return std::pair(const_buffers_type(buffers_), has_more);
            if (has_more) error = beast::http::error::need_buffer;
            return boost::none;
        }

    private:
        ResponseQueue* queue_;
        /// Holds the chunks that are taken but not yet written, with the next one at the back.
        std::vector<Chunk> chunks_;
        std::vector<asio::const_buffer> buffers_;
    };
};

/// Holds the properties of a request that affect how its response is written.
struct ResponseOptions {
    bool is_head = false;
    bool is_http_1_0 = false;
    bool keeps_alive = false;
};

bool may_have_body(unsigned status) {
    return status >= 200 && status != 204 && status != 304;
}

beast::http::response<QueueBody> message_of(const ResponseHead& head, ResponseOptions options) {
    using beast::http::field;
    beast::http::response<QueueBody> message;
    message.result(static_cast<unsigned>(head.status));
    for (const auto& [name, value] : head.headers) message.insert(name, value);
    // fmt writes English names of days and months, whatever the process's locale is.
    message.set(field::date, fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr))));
    message.set(field::connection, options.keeps_alive ? "keep-alive" : "close");
    message.erase(field::content_length);
    message.erase(field::transfer_encoding);
    if (!head.content_length)
        message.chunked(!options.is_http_1_0);
    else if (may_have_body(message.result_int()))
        message.content_length(*head.content_length);
    return message;
}

HttpError too_large(const BodyLimit& limit) {
    const std::string size = "The limit is " + format_size(limit.size) + ".";
    return {413, "What you sent is too large. " + (limit.advice.empty() ? size : limit.advice)};
}

/// Throws HttpError for a failed read that deserves a response, and system_error if the client has gone.
void check_read(const ErrorCode& error) {
    if (!error) return;
    if (error == asio::error::connection_aborted) throw system_error(error);
    if (error == asio::error::timed_out)
        throw HttpError{408, "The request took too long to arrive. Please try again."};
    if (error == beast::http::error::buffer_overflow)
        throw HttpError{400, "A chunk's heading or the trailer is too long."};
    throw HttpError{400, "This is not an HTTP/1.1 request: " + error.message() + "."};
}

/// Calls a function of the handler. If the function throws, this logs the failure and returns false.
bool call_handler(const Request& request, const std::function<void()>& call) {
    // The query is left out of the log, since it may hold a secret.
    const std::string name = request.method + " " + request.target.substr(0, request.target.find('?'));
    try {
        call();
        return true;
    } catch (const std::exception& error) {
        log::warning(fmt::format("{} failed: {}", name, error.what()));
    } catch (...) {
        log::warning(fmt::format("{} failed", name));
    }
    return false;
}

/// Returns a buffer for input that nobody will look at. All the connections of a thread share it.
asio::mutable_buffer discard_buffer() {
    thread_local std::array<char, read_size> bytes;
    return asio::buffer(bytes);
}

/// Once serve() has started, only the loop's thread touches a connection. Other threads use on_loop().
class Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(ServerContext& context, std::shared_ptr<Loop> loop, Accepted accepted)
        : context_(context),
          limits_(context.limits),
          loop_(std::move(loop)),
          slot_(context.connections),
          socket_(loop_->executor(), std::move(accepted.socket)),
          pause_(loop_->executor()),
          peer_(std::move(accepted.peer)),
          input_(std::max<std::size_t>(limits_.head_size, read_size)) {}

    ~Connection() { abandon_response(); }

    void allow_eviction() {
        is_evictable_ = true;
        slot_.allow_eviction(on_loop(&Connection::evict));
    }

    void log_failure(const std::exception_ptr& failure) const {
        try {
            if (failure) std::rethrow_exception(failure);
        } catch (const system_error&) {
            // ignored: The client has gone, has timed out, or was evicted.
        } catch (const std::exception& error) {
            log::warning("the connection from " + peer_ + " was dropped: " + error.what());
        }
    }

    Coroutine<> serve() {
        for (bool is_first = true;; is_first = false) {
            try {
                if (is_first && context_.tls) co_await start_tls(*context_.tls);
                co_await wait_for_request();
                co_await read_and_dispatch();
            } catch (const HttpError& refusal) {
                forbid_eviction();
                slot_.hold_body(0);
                options_.keeps_alive = false;
                new_response().start(plain_response(refusal.status, refusal.message), false);
            }
            while (response_->must_wait()) co_await pause_until(Clock::time_point::max());
            co_await write_response();
            allow_eviction();
            if (!options_.keeps_alive || is_evicted_) break;
        }
        co_await drain();
    }

private:
    Coroutine<> start_tls(const TlsContext& tls) {
        ErrorCode error;
        set_evictable_deadline(limits_.head_time);
        co_await socket_.async_start_tls(tls, asio::redirect_error(use_coroutine, error));
        if (error == asio::error::no_protocol_option)
            throw HttpError{400, "This server speaks HTTPS. Start its address with https://."};
        if (error) throw system_error(error);
    }

    /// Waits until `input_` holds the first byte of a request, which may already have arrived with the
    /// previous request.
    Coroutine<> wait_for_request() {
        // The buffer is small because it stays allocated while the connection is idle.
        constexpr std::size_t first_read_size = 2 * KiB;
        options_ = {};
        set_evictable_deadline(limits_.idle_time);
        for (bool is_late = false;; is_late = socket_.is_past_deadline()) {
            // Some clients send an extra line end after a body.
            const std::string_view bytes(static_cast<const char*>(input_.data().data()), input_.size());
            input_.consume(std::min(bytes.find_first_not_of("\r\n"), bytes.size()));
            if (input_.size() > 0) co_return;
            if (is_late) throw system_error(asio::error::timed_out);
            const asio::mutable_buffer room = input_.prepare(first_read_size);
            const std::size_t size = co_await socket_.async_read_some(room, use_coroutine);
            input_.commit(size);
        }
    }

    Coroutine<> read_and_dispatch() {
        RequestParser parser;
        parser.header_limit(static_cast<std::uint32_t>(limits_.head_size));
        // The real limit depends on the head, so read_body() sets it.
        parser.body_limit(std::numeric_limits<std::uint64_t>::max());
        ErrorCode error;
        set_evictable_deadline(limits_.head_time);
        const std::size_t size = co_await beast::http::async_read_header(
            socket_, input_, parser, asio::redirect_error(use_coroutine, error));
        if (error == asio::error::timed_out && is_evicted_) throw system_error(error);
        options_.is_head = parser.get().method() == beast::http::verb::head;
        // Beast may apply its limit to each piece of a head that arrives in pieces, so the sum is checked
        // too.
        if (error == beast::http::error::header_limit || error == beast::http::error::buffer_overflow ||
            size > limits_.head_size) {
            throw HttpError{431, "The request's address and headers are larger than " +
                                     format_size(limits_.head_size) +
                                     ". Clearing this site's cookies may help."};
        }
        check_read(error);
        forbid_eviction();
        options_.is_http_1_0 = parser.get().version() == 10;
        options_.keeps_alive = parser.keep_alive();

        // The headers are copied before the body is read, so that an HTTP trailer cannot be mistaken for a
        // header.
        Request request = request_of(parser.get());
        if (!parser.is_done()) co_await read_body(parser, request);
        input_.shrink_to_fit();
        request.arrived = std::chrono::system_clock::now();
        new_response();
        const std::shared_ptr<Reply> reply = make_reply(response_);
        if (!call_handler(request, [&] { context_.handler.handle(std::move(request), reply); }))
            reply->send(fault_response());
    }

    Request request_of(const beast::http::request_header<>& head) const {
        Fields headers;
        for (const auto& field : head) headers.emplace_back(ascii_lower(field.name_string()), field.value());
        Request request =
            make_request(head.method_string(), head.target(), std::move(headers), options_.is_http_1_0);
        request.peer = peer_;
        request.is_secure = context_.tls.has_value();
        request.arrived = std::chrono::system_clock::now();
        return request;
    }

    Coroutine<> read_body(RequestParser& parser, Request& request) {
        BodyLimit limit;
        if (context_.handler.body_limit &&
            !call_handler(request, [&] { limit = context_.handler.body_limit(request); }))
            throw HttpError{500, "The server could not take the request. Please try again."};
        if (parser.content_length().value_or(0) > limit.size) throw too_large(limit);
        parser.body_limit(limit.size);
        if (!options_.is_http_1_0 && !request.header("expect").empty()) {
            new_response().start({100}, false);
            co_await write_response();
        }

        input_.reserve(read_size);
        std::string& body = parser.get().body();
        BodyDeadline deadline;
        while (!parser.is_done()) {
            // A small body, such as a login or a question, never waits for the uploads of other clients.
            while (body.size() >= read_size && !slot_.hold_body(body.size())) {
                co_await pause_until(Clock::now() + std::chrono::milliseconds(50));
                // The wait is not the client's fault, so the client's time starts again.
                deadline.start = deadline.latest = Clock::now();
            }
            socket_.set_deadline(deadline.time(limits_));
            if (socket_.is_past_deadline()) check_read(asio::error::timed_out);
            ErrorCode error;
            co_await beast::http::async_read_some(socket_, input_, parser,
                                                  asio::redirect_error(use_coroutine, error));
            if (error == beast::http::error::body_limit) throw too_large(limit);
            check_read(error);
            deadline.note(body.size() - deadline.bytes);
        }
        slot_.hold_body(0);
        request.body = std::move(body);
    }

    /// Writes the response that `response_` has started. For a stream, this lasts until the stream is closed.
    Coroutine<> write_response() {
        beast::http::response<QueueBody> message = take_head();
        beast::http::response_serializer<QueueBody> serializer(message);
        const bool has_body = !options_.is_head && may_have_body(message.result_int());
        // A stream's head is written by itself, since its first chunk may come much later.
        serializer.split(!has_body || !message.has_content_length());
        BodyDeadline deadline;
        while (has_body ? !serializer.is_done() : !serializer.is_header_done()) {
            socket_.set_deadline(deadline.time(limits_));
            ErrorCode error;
            const std::size_t size = co_await beast::http::async_write_some(
                socket_, serializer, asio::redirect_error(use_coroutine, error));
            if (error == beast::http::error::need_buffer) {
                // The headers are written, and thousands of idle streams should not keep copies of them.
                message.clear();
                co_await wait_for_chunks();
                deadline = {};
            } else if (error) {
                throw system_error(error);
            }
            deadline.note(size);
            response_->note_written(size);
        }
        abandon_response();
    }

    beast::http::response<QueueBody> take_head() {
        const ResponseHead head = response_->take_head();
        const bool is_interim = head.status == 100;
        if (!head.content_length || is_evicted_) options_.keeps_alive = false;
        auto message = message_of(head, options_);
        if (is_interim) message.erase(beast::http::field::connection);
        message.body() = response_.get();
        return message;
    }

    /// Waits for a stream's next chunk. The wait is a read, because only a read shows that the client has
    /// gone.
    Coroutine<> wait_for_chunks() {
        while (response_->must_wait()) {
            socket_.set_deadline(Clock::time_point::max());
            ErrorCode error;
            is_waiting_for_chunks_ = true;
            co_await socket_.async_read_some(discard_buffer(), asio::redirect_error(use_coroutine, error));
            is_waiting_for_chunks_ = false;
            if (error && error != asio::error::timed_out) throw system_error(error);
        }
        if (response_->state() == ResponseQueue::State::abandoned) throw system_error(asio::error::timed_out);
    }

    /// Discards input until the client closes its end. Closing a socket with unread input would reset the
    /// connection, and a browser that is still uploading would show that error instead of the response.
    Coroutine<> drain() {
        constexpr auto max_time = std::chrono::minutes(5);
        socket_.finish_writing();
        is_evicted_ = false;
        for (BodyDeadline deadline; !is_evicted_;) {
            socket_.set_deadline(std::min(deadline.time(limits_), deadline.start + max_time));
            if (socket_.is_past_deadline()) break;
            const std::size_t size = co_await socket_.async_read_some(discard_buffer(), use_coroutine);
            deadline.note(size);
        }
    }

    /// Waits until `time`, or until wake() is called.
    Coroutine<> pause_until(Clock::time_point time) {
        ErrorCode cancelled;
        pause_.expires_at(time);
        co_await pause_.async_wait(asio::redirect_error(use_coroutine, cancelled));
    }

    /// Returns a function with which any thread can have `method` called, if the connection is still open.
    std::function<void()> on_loop(void (Connection::*method)()) {
        return [loop = loop_, weak = weak_from_this(), method] {
            loop->post([weak, method] {
                if (const auto self = weak.lock()) std::invoke(method, *self);
            });
        };
    }

    ResponseQueue& new_response() {
        response_ = std::make_shared<ResponseQueue>(on_loop(&Connection::wake), limits_.stream_backlog);
        return *response_;
    }

    void abandon_response() {
        if (response_) response_->abandon();
        response_.reset();
    }

    /// Reacts to a change in `response_`. The call may be stale by the time it runs, so every wait checks its
    /// condition again.
    void wake() {
        pause_.cancel();
        if (is_waiting_for_chunks_) socket_.interrupt();
        if (response_ && response_->state() == ResponseQueue::State::abandoned) socket_.abort();
    }

    /// Closes the connection to free its slot. A request whose head has already arrived is answered first.
    void evict() {
        is_evicted_ = true;
        if (is_evictable_) socket_.interrupt();
    }

    void forbid_eviction() {
        is_evictable_ = false;
        slot_.forbid_eviction();
    }

    void set_evictable_deadline(Duration time) {
        socket_.set_deadline(is_evicted_ ? Clock::time_point::min() : Clock::now() + time);
    }

    ServerContext& context_;
    const ServerLimits& limits_;
    std::shared_ptr<Loop> loop_;
    ConnectionManager::Slot slot_;
    Socket socket_;
    Timer pause_;
    std::string peer_;
    beast::flat_buffer input_;
    ResponseOptions options_;
    std::shared_ptr<ResponseQueue> response_;
    bool is_evictable_ = false;
    bool is_evicted_ = false;
    bool is_waiting_for_chunks_ = false;
};

}  // namespace

void start_connection(ServerContext& context, std::shared_ptr<Loop> loop, Accepted accepted) {
    const Executor executor = loop->executor();
    auto connection = std::make_shared<Connection>(context, std::move(loop), std::move(accepted));
    // This is done on the accepting thread, so that connections are evicted in the order of their arrival.
    connection->allow_eviction();
    Coroutine<> serving = connection->serve();
    // The completion handler owns the connection, which closes when the coroutine ends or its loop stops.
    asio::co_spawn(
        executor, std::move(serving),
        [owned = std::move(connection)](const std::exception_ptr& failure) { owned->log_failure(failure); });
}

}  // namespace grader::server::http
