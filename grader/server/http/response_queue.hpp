// This file carries a response from the handler, which may use any thread, to the connection that writes it.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "server/http/http.hpp"

namespace grader::server::http {

struct ResponseHead {
    int status = 200;
    Fields headers;
    /// A stream has no length.
    std::optional<Bytes> content_length;
};

/// Holds the parts of one response that are not yet written. Any thread may use the queue, and the queue may
/// outlive its connection and its server.
class ResponseQueue {
public:
    enum class State {
        open,
        /// No more chunks will be added, but those in the queue are still to be written.
        closed,
        /// Nothing more will be written, because the connection is done or the client fell too far behind.
        abandoned,
    };

    /// The queue calls `wake` when there is something to take after must_wait() returned true, and when the
    /// client falls more than `max_backlog` behind. `wake` runs on the handler's thread, and must not use the
    /// queue.
    ResponseQueue(std::function<void()> wake, Bytes max_backlog);

    // The handler's side calls these functions.

    /// Queues the head and the body. The queue stays open only for a stream.
    void start(Response response, bool is_stream);
    void add(Chunk chunk);
    void close();
    Bytes backlog() const;
    State state() const;

    // The connection calls these functions.

    /// Returns true if there is nothing to take yet. The queue then calls `wake` as soon as there is.
    bool must_wait();
    /// The response must have started.
    ResponseHead take_head();
    /// Takes all the chunks, none of which is empty. They count as backlog until note_written() is called.
    std::vector<Chunk> take_chunks();
    void note_written(Bytes bytes);
    /// Returns whether the queue is closed and its last chunk has been taken.
    bool is_finished() const;
    void abandon();

private:
    void push(Chunk chunk);
    void wake_if_waiting();

    std::function<void()> wake_;
    Bytes max_backlog_;
    mutable std::mutex mutex_;
    State state_ = State::open;
    bool is_connection_waiting_ = false;
    std::optional<ResponseHead> head_;
    std::vector<Chunk> chunks_;
    Bytes queued_bytes_ = 0;
    /// Counts the bytes that the connection has taken but not yet written.
    Bytes taken_bytes_ = 0;
};

/// Makes the Reply through which a handler fills `queue`.
std::shared_ptr<Reply> make_reply(std::shared_ptr<ResponseQueue> queue);

}  // namespace grader::server::http
