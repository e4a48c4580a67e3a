// How other threads reach a connection, which may be gone, and its server too.
#pragma once

#include <atomic>

#include "server/http/http.hpp"
#include "server/http/loop.hpp"

namespace grader::server::http {

class Connection;

struct ConnectionHandle {
    std::weak_ptr<Loop> loop;
    std::weak_ptr<Connection> connection;

    /// Runs `task` on the connection's loop, and then lets the connection go on.
    void post(std::function<void(Connection&)> task) const;
};

/// What a stream and its connection both see.
struct StreamState {
    std::atomic<bool> is_open = true;
    std::atomic<Bytes> posted = 0;
    std::atomic<Bytes> in_write_buffer = 0;
};

std::shared_ptr<Reply> reply_over(ConnectionHandle handle, Bytes stream_backlog);

/// The 500 for a handler that failed.
Response fault_response();

}  // namespace grader::server::http
