// This file defines a small blocking client for tests and benchmarks, which talks to a server on 127.0.0.1.
// The client shares no parser with the server. Every failure, including a timeout, throws std::runtime_error.
// A client must not be shared between threads.
#pragma once

#include <map>
#include <optional>

#include "server/http/forms.hpp"
#include "support/client_socket.hpp"

namespace grader::testing {

struct HttpAnswer {
    int status = 0;
    /// The names of headers are in lower case.
    server::http::Fields headers{};
    std::string body{};

    std::string header(std::string_view name) const {
        return std::string(server::http::value_of(headers, name));
    }
};

/// A connection on which a test may send any bytes, and read responses whole or piece by piece.
class HttpConnection {
public:
    explicit HttpConnection(std::uint16_t port, const ClientOptions& options = {});

    void send(std::string_view bytes) { socket_.send(bytes); }
    /// Reads the next response with its whole body.
    HttpAnswer read_answer();
    /// Reads the head of the next response. Later reads collect its body in `answer()`.
    const HttpAnswer& read_head(bool expects_body = true);
    /// Waits up to `timeout` for more of the body, and returns the new bytes, which may be none.
    std::string read_more(Duration timeout);
    /// Returns whether the body contains `text` already, or does so within `timeout`.
    bool wait_for(std::string_view text, Duration timeout = std::chrono::seconds(30));
    /// Returns whether the server closes the connection within `timeout`. Input is discarded meanwhile.
    bool wait_for_close(Duration timeout = std::chrono::seconds(30));

    /// Returns the response that is being read. A reader of a long stream may clear its body.
    HttpAnswer& answer() { return answer_; }
    /// Returns whether the body has reached its proper end.
    bool is_complete() const { return is_complete_; }
    /// Returns whether a read has found that the server closed the connection.
    bool is_closed() const { return is_closed_; }
    ClientSocket& socket() { return socket_; }

private:
    bool receive(Duration timeout);
    void take_body();
    void take_chunks();

    ClientSocket socket_;
    Duration patience_;
    std::string input_;
    HttpAnswer answer_;
    bool is_chunked_ = false;
    /// Counts the bytes that are still to come, if the response has a Content-Length.
    std::optional<std::size_t> missing_;
    bool is_complete_ = false;
    bool is_closed_ = false;
};

struct FormBody {
    std::string content_type;
    std::string bytes;
};

FormBody url_encoded(const server::http::Fields& fields);
FormBody multipart(const server::http::Fields& fields, const std::vector<server::http::Upload>& uploads);

/// A client that keeps its connection and its cookies as a browser does, but follows no redirect.
class HttpClient {
public:
    explicit HttpClient(std::uint16_t port, ClientOptions options = {});

    /// Sends a request and reads its response. Host, Cookie and Content-Length are added unless `headers` has
    /// them.
    HttpAnswer request(std::string_view method, std::string_view target,
                       const server::http::Fields& headers = {}, std::string_view body = {});
    HttpAnswer get(std::string_view target, const server::http::Fields& headers = {});
    /// Posts a form, as in `post("/login", url_encoded({{"name", "ann"}}))`.
    HttpAnswer post(std::string_view target, const FormBody& form, server::http::Fields headers = {});
    /// Sends a GET on a new connection, and returns that connection once the response's head has been read.
    HttpConnection open_stream(std::string_view target, const server::http::Fields& headers = {});

    /// Returns the server's origin, such as "http://127.0.0.1:8080".
    std::string origin() const;
    std::size_t connections_made() const { return connections_made_; }

    /// Maps each cookie's name to its value. The client ignores every attribute except "Max-Age=0".
    std::map<std::string, std::string> cookies;
    /// Each of these headers is sent with every request that has no header of the same name.
    server::http::Fields default_headers;

private:
    std::string head_of(std::string_view method, std::string_view target, server::http::Fields headers,
                        std::size_t body_size) const;
    void keep_cookies(const HttpAnswer& answer);

    std::uint16_t port_;
    ClientOptions options_;
    std::optional<HttpConnection> connection_;
    std::size_t connections_made_ = 0;
};

}  // namespace grader::testing
