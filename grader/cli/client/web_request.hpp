// This header makes one HTTP request. Only web_request.cpp includes libcurl.
#pragma once

#include <stdexcept>

#include "cli/client/login.hpp"
#include "server/http/http.hpp"

namespace grader::cli::client {

/// This error says that no whole answer came. The request may or may not have arrived.
struct ConnectionError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct WebAnswer {
    long status = 0;
    std::string body{};
    /// This is the target of a redirect. It is not followed, because the password would be sent there too.
    std::string location{};
};

/// Only a POST has a body. Throws ConnectionError, or InputError if the server cannot be trusted.
WebAnswer web_request(const Login& login, const char* method, const std::string& url,
                      const std::string& body = {}, const server::http::Fields& headers = {});

}  // namespace grader::cli::client
