#include "server/http/connection_handle.hpp"

#include "base/log.hpp"
#include "server/http/connection.hpp"

namespace grader::server::http {
namespace {

class LinkedStream final : public Stream {
public:
    LinkedStream(ConnectionHandle handle, std::shared_ptr<StreamState> stream_state, Bytes max_backlog)
        : handle_(std::move(handle)), stream_state_(std::move(stream_state)), max_backlog_(max_backlog) {}
    /// Nobody could send on it any more.
    ~LinkedStream() override { close(); }

    void send(Chunk chunk) override {
        if (!chunk || !is_open()) return;
        if (backlog() > max_backlog_) {
            stream_state_->is_open = false;
            handle_.post([](Connection& connection) { connection.close(); });
            return;
        }
        stream_state_->posted += chunk->size();
        handle_.post([sent = std::move(chunk)](Connection& connection) { connection.stream(sent); });
    }

    void close() override {
        if (stream_state_->is_open.exchange(false))
            handle_.post([](Connection& connection) { connection.end_stream(); });
    }

    bool is_open() const override { return stream_state_->is_open && !handle_.connection.expired(); }
    Bytes backlog() const override {
        return handle_.connection.expired() ? 0 : stream_state_->posted + stream_state_->in_write_buffer;
    }

private:
    ConnectionHandle handle_;
    std::shared_ptr<StreamState> stream_state_;
    Bytes max_backlog_;
};

class LinkedReply final : public Reply {
public:
    LinkedReply(ConnectionHandle handle, Bytes stream_backlog)
        : handle_(std::move(handle)), stream_backlog_(stream_backlog) {}
    ~LinkedReply() override {
        if (!is_answered_) send(fault_response());
    }

    void send(Response response) override {
        if (is_answered_.exchange(true)) return;
        if (!is_sendable(response)) {
            log::warning("a response was not sent, since its status or a header is malformed");
            response = fault_response();
        }
        handle_.post([answer = std::move(response)](Connection& connection) { connection.answer(answer); });
    }

    std::shared_ptr<Stream> open_stream(Response start) override {
        const auto stream_state = std::make_shared<StreamState>();
        if (!is_sendable(start) || is_answered_.exchange(true)) {
            send(std::move(start));
            stream_state->is_open = false;
        } else {
            handle_.post([head = std::move(start), stream_state](Connection& connection) {
                connection.start_stream(head, stream_state);
            });
        }
        return std::make_shared<LinkedStream>(handle_, stream_state, stream_backlog_);
    }

private:
    ConnectionHandle handle_;
    Bytes stream_backlog_;
    std::atomic<bool> is_answered_ = false;
};

}  // namespace

void ConnectionHandle::post(std::function<void(Connection&)> task) const {
    const auto running = loop.lock();
    if (!running) return;
    running->post([weak = connection, step = std::move(task)] {
        if (const auto open = weak.lock()) open->advance(step);
    });
}

std::shared_ptr<Reply> reply_over(ConnectionHandle handle, Bytes stream_backlog) {
    return std::make_shared<LinkedReply>(std::move(handle), stream_backlog);
}

Response fault_response() {
    return plain_response(500, "The server could not answer. Please try again.");
}

}  // namespace grader::server::http
