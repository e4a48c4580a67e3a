// The HTTP server has types of its own for requests, responses and streams. Only the server's own source
// files see Beast, Asio and OpenSSL.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/units.hpp"

namespace grader::server::http {

/// Names and values, in order. A name may repeat.
using Fields = std::vector<std::pair<std::string, std::string>>;

/// The first value of that name; empty if there is none.
std::string_view value_of(const Fields& fields, std::string_view name);

struct Request {
    /// HEAD arrives as GET, and the server leaves out the response's body.
    std::string method;
    /// The path and the query, as they were sent.
    std::string target;
    /// Decoded, and without empty parts. "/" has none.
    std::vector<std::string> path{};
    Fields query{};
    /// Their names are in lower case.
    Fields headers{};
    std::string body{};
    /// The client's IP address.
    std::string peer{};
    bool is_secure = false;
    /// When its last byte came.
    std::chrono::system_clock::time_point arrived{};

    std::string_view header(std::string_view name) const { return value_of(headers, name); }
    /// Empty if there is none.
    std::string_view cookie(std::string_view name) const;
};

/// Bytes that many responses and streams can send without a copy.
using Chunk = std::shared_ptr<const std::string>;

inline Chunk chunk_of(std::string bytes) {
    return std::make_shared<const std::string>(std::move(bytes));
}

struct Response {
    int status = 200;
    /// The server adds Date, Connection and Content-Length. A control character here gives a 500 instead.
    Fields headers{};
    std::vector<Chunk> body{};
};

/// A response that goes on. It holds no thread, and any thread may use it. Dropping it closes it.
class Stream {
public:
    virtual ~Stream() = default;

    /// Never waits. A client that falls too far behind is dropped.
    virtual void send(Chunk chunk) = 0;
    /// After all that was sent.
    virtual void close() = 0;
    /// False soon after the client has gone.
    virtual bool is_open() const = 0;
    /// What was sent, and has not yet left.
    virtual Bytes backlog() const = 0;
};

/// Takes one answer, from any thread and at any later time, also after the server has stopped. One that is
/// dropped without an answer gives a 500.
class Reply {
public:
    virtual ~Reply() = default;

    virtual void send(Response response) = 0;
    /// The body of `start` is the first that the stream sends.
    virtual std::shared_ptr<Stream> open_stream(Response start) = 0;
};

struct BodyLimit {
    BodyLimit(Bytes most = 0, std::string why = {}) : size(most), advice(std::move(why)) {}

    Bytes size;
    /// A sentence to tell in place of `size`, where that includes room for more than the sender's own files.
    std::string advice;
};

/// Both are called on the server's own threads, and must not wait for anything slow.
struct Handler {
    /// The largest body to take. It is asked only where there is one, and before it is read.
    std::function<BodyLimit(const Request& head)> body_limit;
    std::function<void(Request request, std::shared_ptr<Reply> reply)> handle;
};

}  // namespace grader::server::http
