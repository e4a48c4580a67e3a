// This file defines the requests, responses and streams that the HTTP server exchanges with its handler. The
// types are plain, so that no handler has to include Beast, Asio or OpenSSL.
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

/// A list of names and values in their original order. A name may repeat.
using Fields = std::vector<std::pair<std::string, std::string>>;

/// Returns the first value with this name, or an empty string if there is none.
std::string_view value_of(const Fields& fields, std::string_view name);

struct Request {
    /// A HEAD request arrives as GET, and the server leaves out the body of its response.
    std::string method;
    /// The target holds the path and the query as they were sent, still percent-encoded.
    std::string target;
    /// The path's segments are decoded, and empty segments are dropped: "/a%20b//c" gives "a b" and "c".
    std::vector<std::string> path{};
    Fields query{};
    /// The names of headers are in lower case.
    Fields headers{};
    std::string body{};
    /// The peer is the client's IP address.
    std::string peer{};
    bool is_secure = false;
    /// This is the time at which the request's last byte arrived.
    std::chrono::system_clock::time_point arrived{};
    /// This is the username that a trusted proxy has sent, or empty. Only the dispatcher sets it.
    std::string proxy_user{};

    std::string_view header(std::string_view name) const { return value_of(headers, name); }
    /// Returns the cookie's value, or an empty string if the request has no such cookie.
    std::string_view cookie(std::string_view name) const;
};

/// A chunk holds bytes that many responses and streams can send without copying them.
using Chunk = std::shared_ptr<const std::string>;

inline Chunk chunk_of(std::string bytes) {
    return std::make_shared<const std::string>(std::move(bytes));
}

struct Response {
    int status = 200;
    /// The server adds Date, Connection and Content-Length. If a header holds a control character, the client
    /// gets a 500 response instead.
    Fields headers{};
    std::vector<Chunk> body{};
};

/// A stream is a response whose body is sent piece by piece. It occupies no thread, and any thread may use
/// it. Destroying the stream closes it.
class Stream {
public:
    virtual ~Stream() = default;

    /// Queues the chunk and returns at once. The server disconnects a client that falls too far behind.
    virtual void send(Chunk chunk) = 0;
    /// Ends the response after the chunks that are already queued.
    virtual void close() = 0;
    /// Returns false once the stream is closed, and soon after the client has gone.
    virtual bool is_open() const = 0;
    /// Returns how many bytes are queued but not yet written to the socket.
    virtual Bytes backlog() const = 0;
};

/// A reply accepts one response. Any thread may give the response at any later time, even after the server
/// has stopped. If the reply is destroyed without a response, the client gets a 500.
class Reply {
public:
    virtual ~Reply() = default;

    virtual void send(Response response) = 0;
    /// Starts a stream with the status and headers of `start`. The body of `start` is sent first.
    virtual std::shared_ptr<Stream> open_stream(Response start) = 0;
};

struct BodyLimit {
    BodyLimit(Bytes most = 0, std::string why = {}) : size(most), advice(std::move(why)) {}

    Bytes size;
    /// If this message is set, a client whose body is too large gets it instead of a message that quotes
    /// `size`. That helps where `size` includes overhead besides the client's own files.
    std::string advice;
};

/// The server calls both functions on its own threads, so they must not wait for anything slow.
struct Handler {
    /// Returns the largest body to accept. The server calls this only for a request that has a body, and
    /// before it reads that body.
    std::function<BodyLimit(const Request& head)> body_limit;
    std::function<void(Request request, std::shared_ptr<Reply> reply)> handle;
};

}  // namespace grader::server::http
