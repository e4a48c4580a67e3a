#include "server/http/connection.hpp"

#include <algorithm>

#include "base/log.hpp"

namespace grader::http {

void Pace::note(Bytes more) {
    if (more == 0) return;
    bytes += more;
    latest = Clock::now();
}

Clock::time_point Pace::deadline(const ServerLimits& limits) const {
    const double earned =
        static_cast<double>(bytes) / static_cast<double>(std::max<Bytes>(limits.slowest_rate, 1));
    // A fast start does not buy an endless silence.
    return std::min(start + limits.head_time + from_seconds(earned),
                    latest + std::max(limits.idle_time, limits.head_time));
}

bool Connection::open(Site& site, const std::shared_ptr<Loop>& loop, Accepted accepted) {
    auto connection = std::make_shared<Connection>(site, std::move(accepted));
    const Link link{loop, connection};
    connection->link_ = link;
    connection->watch_.emplace(*loop, connection->socket_.get(), [weak = link.connection] {
        if (const auto self = weak.lock()) self->advance();
    });
    if (!site.crowd.admit(connection)) return false;
    connection.reset();
    link.post({});
    return true;
}

Connection::Connection(Site& site, Accepted accepted)
    : site_(site),
      socket_(std::move(accepted.socket)),
      peer_(std::move(accepted.peer)),
      transport_(site.tls ? site.tls->transport(socket_.get()) : plain_transport(socket_.get())) {}

void Connection::advance(const std::function<void(Connection&)>& task) {
    if (phase_ == Phase::closed) return;
    try {
        if (task) task(*this);
        run();
    } catch (const std::exception& error) {
        log::warning("the connection from " + peer_ + " was dropped: " + error.what());
        close();
    }
    if (phase_ == Phase::closed) site_.crowd.remove(*this);
}

void Connection::run() {
    // A fast client must leave turns for the others.
    constexpr int steps_per_turn = 16;
    for (int steps = 0; steps < steps_per_turn; ++steps) {
        try {
            if (!step()) return;
        } catch (const Refusal& refusal) {
            manner_ = parser_ ? parser_->manner() : Manner{};
            manner_.keeps_alive = false;
            parser_.reset();
            site_.crowd.hold_body(*this, 0);
            answer(plain_response(refusal.status, refusal.message));
        }
    }
    link_.post({});
}

bool Connection::step() {
    if (phase_ == Phase::closed) return false;
    if (outbox_.size() > 0 && flush()) return true;
    switch (phase_) {
        case Phase::idle:
        case Phase::head:
        case Phase::body: return read_request();
        case Phase::answering:
            if (outbox_.size() > 0) return false;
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
    if (waits(phase) != waits(phase_)) site_.crowd.set_waiting(*this, waits(phase));
    phase_ = phase;
    pace_ = {};
}

bool Connection::flush() {
    if (!writing_) writing_.emplace();
    const Transfer transfer = outbox_.write_to(*transport_);
    writing_->note(transfer.bytes);
    if (flow_) flow_->in_outbox = outbox_.size();
    if (outbox_.size() == 0) writing_.reset();
    if (overcome(transfer.obstacle)) return true;
    if (!has_time_until(writing_->deadline(site_.limits))) close();
    return false;
}

bool Connection::overcome(Obstacle obstacle) {
    switch (obstacle) {
        case Obstacle::none: return true;
        case Obstacle::needs_input: watch_->wake_when_readable(); break;
        case Obstacle::needs_room: watch_->wake_when_writable(); break;
        case Obstacle::ended: close(); break;
        case Obstacle::not_tls:
            transport_ = plain_transport(socket_.get());
            throw Refusal{400, "This server speaks HTTPS. Start its address with https://."};
    }
    return false;
}

bool Connection::has_time_until(Clock::time_point deadline) {
    if (Clock::now() >= deadline) return false;
    watch_->wake_at(deadline);
    return true;
}

void Connection::answer(const Response& response) {
    if (is_giving_way_) manner_.keeps_alive = false;
    outbox_.add_response(response, manner_);
    enter(Phase::answering);
}

void Connection::start_stream(const Response& start, std::shared_ptr<Flow> flow) {
    flow_ = std::move(flow);
    manner_.keeps_alive = false;
    outbox_.add_stream_start(start, manner_);
    flow_->in_outbox = outbox_.size();
    enter(Phase::streaming);
    if (manner_.is_head) end_stream();
}

void Connection::stream(const Chunk& chunk) {
    if (phase_ == Phase::streaming) outbox_.add_stream_chunk(chunk, manner_);
    flow_->in_outbox = outbox_.size();
    flow_->posted -= chunk->size();
}

void Connection::end_stream() {
    if (phase_ != Phase::streaming) return;
    flow_->is_open = false;
    outbox_.add_stream_end(manner_);
    enter(Phase::answering);
}

void Connection::give_way() {
    is_giving_way_ = true;
    run();
    if (phase_ == Phase::idle || phase_ == Phase::head || phase_ == Phase::draining) close();
}

void Connection::finish_answer() {
    if (manner_.keeps_alive && !is_giving_way_) {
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
    pace_.note(input_.size());
    input_.clear();
    if (!has_time_until(std::min(pace_.deadline(site_.limits), pace_.start + longest))) close();
    return has_more;
}

}  // namespace grader::http
