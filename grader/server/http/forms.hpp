// This file parses the forms that clients post, and handles the headers for downloads and cross-site
// requests.
#pragma once

#include <stdexcept>

#include "server/http/http.hpp"

namespace grader::server::http {

struct Upload {
    std::string field;
    /// The name is exactly as the client gave it. It may hold any bytes, so it is not safe to use as a path.
    std::string file_name;
    std::string content;
};

struct Form {
    Fields fields;
    /// The empty part that a browser sends when no file was chosen does not count as an upload.
    std::vector<Upload> uploads;

    std::string text(std::string_view name) const { return std::string(value_of(fields, name)); }
    std::vector<std::string> texts(std::string_view name) const;
};

struct BadForm : std::runtime_error {
    using std::runtime_error::runtime_error;

    std::string sentence() const { return std::string("The form cannot be read: ") + what() + "."; }
};

inline constexpr std::size_t max_form_parts = 1000;

/// Parses a URL-encoded or multipart body. An empty body gives an empty form. Throws BadForm, whose message
/// says what is wrong.
Form parse_form(const Request& request);

/// Returns whether the Origin header names a site other than this server. Another site's page can make a
/// browser send a request, but cannot hide the request's origin.
bool comes_from_another_site(const Request& request);

/// Returns a Content-Disposition value that makes a browser save the response as `file_name`, which may hold
/// any bytes.
std::string attachment_named(std::string_view file_name);

}  // namespace grader::server::http
