// This file checks the heads of requests and responses, and makes the server's own short responses.
#pragma once

#include <string>
#include <string_view>

#include "server/http/http.hpp"

namespace grader::server::http {

/// Thrown for a request that the server refuses before its handler sees it. The client gets this status and
/// message, and the connection is then closed.
struct HttpError {
    int status = 400;
    std::string message;
};

/// Makes a request, still without a body, from a parsed head. The names in `headers` must be in lower case.
/// Throws HttpError if the target or the headers are unacceptable.
Request make_request(std::string_view method, std::string_view target, Fields headers, bool is_http_1_0);

/// Returns whether the status is final (not 1xx), and each header can be sent as one well-formed line.
bool is_sendable(const Response& response);

/// Makes a response that holds one sentence as plain text.
Response plain_response(int status, std::string_view message);

/// Makes the 500 response for a handler that failed.
Response fault_response();

}  // namespace grader::server::http
