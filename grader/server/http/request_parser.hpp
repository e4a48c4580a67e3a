// Bytes into one request. Only request_parser.cpp sees Beast's parser.
#pragma once

#include "server/http/http.hpp"

namespace grader::server::http {

/// Thrown for a request that gets no further. Its connection is then closed.
struct HttpError {
    int status = 400;
    std::string message;
};

/// What a request asks of the way in which it is answered.
struct ResponseOptions {
    bool is_head = false;
    bool is_http_1_0 = false;
    bool keeps_alive = false;
};

class RequestParser {
public:
    explicit RequestParser(Bytes head_size);
    ~RequestParser();

    /// Takes what it can from the front of `input`, but stops after the head. Throws HttpError.
    void take(std::string& input);
    /// Between the head and the body. Throws HttpError if the head announces more.
    void limit_body(const BodyLimit& limit);

    bool has_head() const;
    bool is_done() const;
    bool expects_continue() const;
    ResponseOptions options() const;
    Request& request();

private:
    class Parser;
    std::unique_ptr<Parser> parser_;
};

}  // namespace grader::server::http
