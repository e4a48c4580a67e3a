#include "server/http/connection_handle.hpp"

#include "base/log.hpp"
#include "server/http/connection.hpp"

namespace grader::http {
namespace {

class LinkedStream final : public Stream {
public:
    LinkedStream(Link link, std::shared_ptr<Flow> flow, Bytes most_backlog)
        : link_(std::move(link)), flow_(std::move(flow)), most_backlog_(most_backlog) {}
    /// Nobody could send on it any more.
    ~LinkedStream() override { close(); }

    void send(Chunk chunk) override {
        if (!chunk || !is_open()) return;
        if (backlog() > most_backlog_) {
            flow_->is_open = false;
            link_.post([](Connection& connection) { connection.close(); });
            return;
        }
        flow_->posted += chunk->size();
        link_.post([sent = std::move(chunk)](Connection& connection) { connection.stream(sent); });
    }

    void close() override {
        if (flow_->is_open.exchange(false))
            link_.post([](Connection& connection) { connection.end_stream(); });
    }

    bool is_open() const override { return flow_->is_open && !link_.connection.expired(); }
    Bytes backlog() const override {
        return link_.connection.expired() ? 0 : flow_->posted + flow_->in_outbox;
    }

private:
    Link link_;
    std::shared_ptr<Flow> flow_;
    Bytes most_backlog_;
};

class LinkedReply final : public Reply {
public:
    LinkedReply(Link link, Bytes stream_backlog) : link_(std::move(link)), stream_backlog_(stream_backlog) {}
    ~LinkedReply() override {
        if (!is_answered_) send(fault_response());
    }

    void send(Response response) override {
        if (is_answered_.exchange(true)) return;
        if (!is_sendable(response)) {
            log::warning("a response was not sent, since its status or a header is malformed");
            response = fault_response();
        }
        link_.post([answer = std::move(response)](Connection& connection) { connection.answer(answer); });
    }

    std::shared_ptr<Stream> open_stream(Response start) override {
        const auto flow = std::make_shared<Flow>();
        if (!is_sendable(start) || is_answered_.exchange(true)) {
            send(std::move(start));
            flow->is_open = false;
        } else {
            link_.post([head = std::move(start), flow](Connection& connection) {
                connection.start_stream(head, flow);
            });
        }
        return std::make_shared<LinkedStream>(link_, flow, stream_backlog_);
    }

private:
    Link link_;
    Bytes stream_backlog_;
    std::atomic<bool> is_answered_ = false;
};

}  // namespace

void Link::post(std::function<void(Connection&)> task) const {
    const auto running = loop.lock();
    if (!running) return;
    running->post([weak = connection, step = std::move(task)] {
        if (const auto open = weak.lock()) open->advance(step);
    });
}

std::shared_ptr<Reply> reply_over(Link link, Bytes stream_backlog) {
    return std::make_shared<LinkedReply>(std::move(link), stream_backlog);
}

Response fault_response() {
    return plain_response(500, "The server could not answer. Please try again.");
}

}  // namespace grader::http
