#include "server/http/connection.hpp"

#include <algorithm>

#include "base/log.hpp"

namespace grader::server::http {

void BodyDeadline::note(Bytes more) {
    if (more == 0) return;
    bytes += more;
    latest = Clock::now();
}

Clock::time_point BodyDeadline::deadline(const ServerLimits& limits) const {
    const double earned =
        static_cast<double>(bytes) / static_cast<double>(std::max<Bytes>(limits.slowest_rate, 1));
    // A fast start does not buy an endless silence.
    return std::min(start + limits.head_time + from_seconds(earned),
                    latest + std::max(limits.idle_time, limits.head_time));
}

bool Connection::open(ServerContext& context, const std::shared_ptr<Loop>& loop, Accepted accepted) {
    auto connection = std::make_shared<Connection>(context, std::move(accepted));
    const ConnectionHandle handle{loop, connection};
    connection->handle_ = handle;
    connection->watch_.emplace(*loop, connection->socket_.get(), [weak = handle.connection] {
        if (const auto self = weak.lock()) self->advance();
    });
    if (!context.connections.admit(connection)) return false;
    connection.reset();
    handle.post({});
    return true;
}

Connection::Connection(ServerContext& context, Accepted accepted)
    : context_(context),
      socket_(std::move(accepted.socket)),
      peer_(std::move(accepted.peer)),
      transport_(context.tls ? context.tls->transport(socket_.get()) : plain_transport(socket_.get())) {}

void Connection::advance(const std::function<void(Connection&)>& task) {
    if (phase_ == Phase::closed) return;
    try {
        if (task) task(*this);
        run();
    } catch (const std::exception& error) {
        log::warning("the connection from " + peer_ + " was dropped: " + error.what());
        close();
    }
    if (phase_ == Phase::closed) context_.connections.remove(*this);
}

void Connection::run() {
    // A fast client must leave turns for the others.
    constexpr int steps_per_turn = 16;
    for (int steps = 0; steps < steps_per_turn; ++steps) {
        try {
            if (!step()) return;
        } catch (const HttpError& refusal) {
            options_ = parser_ ? parser_->options() : ResponseOptions{};
            options_.keeps_alive = false;
            parser_.reset();
            context_.connections.hold_body(*this, 0);
            answer(plain_response(refusal.status, refusal.message));
        }
    }
    handle_.post({});
}

bool Connection::step() {
    if (phase_ == Phase::closed) return false;
    if (write_buffer_.size() > 0 && flush()) return true;
    switch (phase_) {
        case Phase::idle:
        case Phase::head:
        case Phase::body: return read_request();
        case Phase::answering:
            if (write_buffer_.size() > 0) return false;
            finish_answer();
            return true;
        case Phase::streaming:
            // Reading is how a client is seen to go.
            input_ = std::string();
            return receive();
        case Phase::draining: return drain();
        default: return false;
    }
}

void Connection::enter(Phase phase) {
    const auto waits = [](Phase it) {
        return it == Phase::idle || it == Phase::head || it == Phase::draining;
    };
    if (waits(phase) != waits(phase_)) context_.connections.set_waiting(*this, waits(phase));
    phase_ = phase;
    deadline_ = {};
}

bool Connection::flush() {
    if (!writing_) writing_.emplace();
    const Transfer transfer = write_buffer_.write_to(*transport_);
    writing_->note(transfer.bytes);
    if (stream_state_) stream_state_->in_write_buffer = write_buffer_.size();
    if (write_buffer_.size() == 0) writing_.reset();
    if (overcome(transfer.status)) return true;
    if (!has_time_until(writing_->deadline(context_.limits))) close();
    return false;
}

bool Connection::overcome(IoStatus status) {
    switch (status) {
        case IoStatus::none: return true;
        case IoStatus::needs_input: watch_->wake_when_readable(); break;
        case IoStatus::needs_room: watch_->wake_when_writable(); break;
        case IoStatus::ended: close(); break;
        case IoStatus::not_tls:
            transport_ = plain_transport(socket_.get());
            throw HttpError{400, "This server speaks HTTPS. Start its address with https://."};
    }
    return false;
}

bool Connection::has_time_until(Clock::time_point deadline) {
    if (Clock::now() >= deadline) return false;
    watch_->wake_at(deadline);
    return true;
}

void Connection::answer(const Response& response) {
    if (is_giving_way_) options_.keeps_alive = false;
    write_buffer_.add_response(response, options_);
    enter(Phase::answering);
}

void Connection::start_stream(const Response& start, std::shared_ptr<StreamState> stream_state) {
    stream_state_ = std::move(stream_state);
    options_.keeps_alive = false;
    write_buffer_.add_stream_start(start, options_);
    stream_state_->in_write_buffer = write_buffer_.size();
    enter(Phase::streaming);
    if (options_.is_head) end_stream();
}

void Connection::stream(const Chunk& chunk) {
    if (phase_ == Phase::streaming) write_buffer_.add_stream_chunk(chunk, options_);
    stream_state_->in_write_buffer = write_buffer_.size();
    stream_state_->posted -= chunk->size();
}

void Connection::end_stream() {
    if (phase_ != Phase::streaming) return;
    stream_state_->is_open = false;
    write_buffer_.add_stream_end(options_);
    enter(Phase::answering);
}

void Connection::give_way() {
    is_giving_way_ = true;
    run();
    if (phase_ == Phase::idle || phase_ == Phase::head || phase_ == Phase::draining) close();
}

void Connection::finish_answer() {
    if (options_.keeps_alive && !is_giving_way_) {
        enter(Phase::idle);
        return;
    }
    transport_->finish();
    // What still comes is not worth decrypting.
    transport_ = plain_transport(socket_.get());
    enter(Phase::draining);
}

/// Closing a socket with unread input resets it, and a browser that is still uploading would show that
/// instead of the answer.
bool Connection::drain() {
    constexpr auto longest = std::chrono::minutes(5);
    const bool has_more = receive();
    deadline_.note(input_.size());
    input_.clear();
    if (!has_time_until(std::min(deadline_.deadline(context_.limits), deadline_.start + longest))) close();
    return has_more;
}

}  // namespace grader::server::http
