// This file turns exceptions into HTTP statuses, for pages and the API alike.
#pragma once

#include <stdexcept>

#include "contest/rules/visibility.hpp"

namespace grader::server {

/// A refusal that comes from HTTP itself and not from a contest's rules, such as 401 or 405.
struct HttpError : std::runtime_error {
    HttpError(int http_status, const char* message) : std::runtime_error(message), status(http_status) {}

    int status;
};

/// An HTTP status, and a sentence for the sender of the request.
struct Failure {
    int status;
    std::string message;
};

/// Describes the exception that is being handled. An unexpected exception is logged with `request`, and only
/// the jury sees the exception's message.
Failure current_failure(const contest::Viewer& viewer, const std::string& request);

}  // namespace grader::server
