// A small blocking client for a server on 127.0.0.1, for tests and benchmarks. It shares no parser with the
// server. Whatever goes wrong, a timeout included, throws std::runtime_error. One thread uses one client.
#pragma once

#include <map>
#include <optional>

#include "server/http/forms.hpp"
#include "support/client_socket.hpp"

namespace grader::testing {

struct HttpAnswer {
    int status = 0;
    /// Their names are in lower case.
    server::http::Fields headers{};
    std::string body{};

    std::string header(std::string_view name) const {
        return std::string(server::http::value_of(headers, name));
    }
};

/// One connection, on which a test may send any bytes, and read answers whole or piece by piece.
class HttpConnection {
public:
    explicit HttpConnection(std::uint16_t port, const ClientOptions& options = {});

    void send(std::string_view bytes) { socket_.send(bytes); }
    /// The next answer, with all of its body.
    HttpAnswer read_answer();
    /// The next answer's head. Its body then gathers in `answer()`.
    const HttpAnswer& read_head(bool expects_body = true);
    /// What the body grows by: waits up to `timeout` for something, and is empty if nothing came.
    std::string read_more(Duration timeout);
    /// Whether the body so far has `text` in it, or gets it within `timeout`.
    bool wait_for(std::string_view text, Duration timeout = std::chrono::seconds(30));
    /// Whether the server closes the connection within `timeout`. What it sends until then is dropped.
    bool wait_for_close(Duration timeout = std::chrono::seconds(30));

    /// A reader of a long stream may clear the body.
    HttpAnswer& answer() { return answer_; }
    /// The body came to its proper end.
    bool is_complete() const { return is_complete_; }
    /// The server was seen to close the connection.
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
    /// Of a body with a Content-Length.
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

/// Keeps its connection and its cookies, as a browser does, but follows no redirect.
class HttpClient {
public:
    explicit HttpClient(std::uint16_t port, ClientOptions options = {});

    /// Adds Host, Cookie and Content-Length, unless `headers` has them.
    HttpAnswer request(std::string_view method, std::string_view target,
                       const server::http::Fields& headers = {}, std::string_view body = {});
    HttpAnswer get(std::string_view target, const server::http::Fields& headers = {});
    /// As in `post("/login", url_encoded({{"name", "ann"}}))`.
    HttpAnswer post(std::string_view target, const FormBody& form, server::http::Fields headers = {});
    /// A GET on a connection of its own, of which only the head has been read.
    HttpConnection open_stream(std::string_view target, const server::http::Fields& headers = {});

    /// "http://127.0.0.1:PORT"
    std::string origin() const;
    std::size_t connections_made() const { return connections_made_; }

    /// By name. Of their attributes, only "Max-Age=0" is heeded.
    std::map<std::string, std::string> cookies;
    /// Sent with each request that has none of that name.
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
