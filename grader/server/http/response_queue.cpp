#include "server/http/response_queue.hpp"

#include <algorithm>
#include <atomic>
#include <stdexcept>
#include <utility>

#include "base/log.hpp"
#include "server/http/messages.hpp"

namespace grader::server::http {
namespace {

class QueuedStream final : public Stream {
public:
    explicit QueuedStream(std::shared_ptr<ResponseQueue> queue) : queue_(std::move(queue)) {}
    ~QueuedStream() override { queue_->close(); }

    void send(Chunk chunk) override { queue_->add(std::move(chunk)); }
    void close() override { queue_->close(); }
    bool is_open() const override { return queue_->state() == ResponseQueue::State::open; }
    Bytes backlog() const override { return queue_->backlog(); }

private:
    std::shared_ptr<ResponseQueue> queue_;
};

class QueuedReply final : public Reply {
public:
    explicit QueuedReply(std::shared_ptr<ResponseQueue> queue) : queue_(std::move(queue)) {}
    ~QueuedReply() override {
        if (!is_answered_) queue_->start(fault_response(), false);
    }

    void send(Response response) override { answer(std::move(response), false); }

    std::shared_ptr<Stream> open_stream(Response start) override {
        if (answer(std::move(start), true)) return std::make_shared<QueuedStream>(queue_);
        const auto closed = std::make_shared<ResponseQueue>([] {}, 0);
        closed->close();
        return std::make_shared<QueuedStream>(closed);
    }

private:
    /// Returns false if `response` is not sent, because it is malformed or another was sent before it.
    bool answer(Response response, bool is_stream) {
        if (is_answered_.exchange(true)) return false;
        if (!is_sendable(response)) {
            log::warning("a response was not sent, since its status or a header is malformed");
            queue_->start(fault_response(), false);
            return false;
        }
        queue_->start(std::move(response), is_stream);
        return true;
    }

    std::shared_ptr<ResponseQueue> queue_;
    std::atomic<bool> is_answered_ = false;
};

}  // namespace

ResponseQueue::ResponseQueue(std::function<void()> wake, Bytes max_backlog)
    : wake_(std::move(wake)), max_backlog_(max_backlog) {}

void ResponseQueue::start(Response response, bool is_stream) {
    const std::lock_guard lock(mutex_);
    if (state_ != State::open) return;
    for (Chunk& chunk : response.body) push(std::move(chunk));
    head_ = {response.status, std::move(response.headers),
             is_stream ? std::nullopt : std::optional(queued_bytes_)};
    if (!is_stream) state_ = State::closed;
    wake_if_waiting();
}

void ResponseQueue::add(Chunk chunk) {
    const std::lock_guard lock(mutex_);
    if (!chunk || state_ != State::open) return;
    if (queued_bytes_ + taken_bytes_ > max_backlog_) {
        state_ = State::abandoned;
        wake_();
        return;
    }
    push(std::move(chunk));
    wake_if_waiting();
}

void ResponseQueue::close() {
    const std::lock_guard lock(mutex_);
    if (state_ != State::open) return;
    state_ = State::closed;
    wake_if_waiting();
}

Bytes ResponseQueue::backlog() const {
    const std::lock_guard lock(mutex_);
    return queued_bytes_ + taken_bytes_;
}

ResponseQueue::State ResponseQueue::state() const {
    const std::lock_guard lock(mutex_);
    return state_;
}

bool ResponseQueue::must_wait() {
    const std::lock_guard lock(mutex_);
    is_connection_waiting_ = state_ == State::open && !head_ && chunks_.empty();
    return is_connection_waiting_;
}

ResponseHead ResponseQueue::take_head() {
    const std::lock_guard lock(mutex_);
    std::optional<ResponseHead> head = std::exchange(head_, std::nullopt);
    if (!head) throw std::logic_error("the response has not started");
    return std::move(*head);
}

std::vector<Chunk> ResponseQueue::take_chunks() {
    const std::lock_guard lock(mutex_);
    taken_bytes_ += std::exchange(queued_bytes_, 0);
    return std::exchange(chunks_, {});
}

void ResponseQueue::note_written(Bytes bytes) {
    const std::lock_guard lock(mutex_);
    // `bytes` includes the head and the framing of chunks, which were never counted as backlog.
    taken_bytes_ -= std::min(bytes, taken_bytes_);
}

bool ResponseQueue::is_finished() const {
    const std::lock_guard lock(mutex_);
    return state_ == State::closed && chunks_.empty();
}

void ResponseQueue::abandon() {
    const std::lock_guard lock(mutex_);
    state_ = State::abandoned;
    chunks_.clear();
    queued_bytes_ = taken_bytes_ = 0;
}

void ResponseQueue::push(Chunk chunk) {
    // In the chunked encoding, an empty chunk would end the stream.
    if (!chunk || chunk->empty()) return;
    queued_bytes_ += chunk->size();
    chunks_.push_back(std::move(chunk));
}

void ResponseQueue::wake_if_waiting() {
    if (std::exchange(is_connection_waiting_, false)) wake_();
}

std::shared_ptr<Reply> make_reply(std::shared_ptr<ResponseQueue> queue) {
    return std::make_shared<QueuedReply>(std::move(queue));
}

}  // namespace grader::server::http
