// What browsers and clients put into URLs, bodies and headers.
#pragma once

#include <stdexcept>

#include "server/http/http.hpp"

namespace grader::server::http {

struct Upload {
    std::string field;
    /// As the client gave it: it may be any bytes, and is no safe path.
    std::string file_name;
    std::string content;
};

struct Form {
    Fields fields;
    /// Without the empty part that a browser sends when no file was chosen.
    std::vector<Upload> uploads;

    std::string text(std::string_view name) const { return std::string(value_of(fields, name)); }
    std::vector<std::string> texts(std::string_view name) const;
};

struct BadForm : std::runtime_error {
    using std::runtime_error::runtime_error;

    std::string sentence() const { return std::string("The form cannot be read: ") + what() + "."; }
};

inline constexpr std::size_t max_form_parts = 1000;

/// A URL-encoded or multipart body; nothing for an empty one. Throws BadForm, which says what is wrong.
Form parse_form(const Request& request);

/// Another site's page can make a browser send a request, but cannot hide its origin.
bool comes_from_another_site(const Request& request);

/// The Content-Disposition that saves a response under this name, which may be any bytes.
std::string attachment_named(std::string_view file_name);

}  // namespace grader::server::http
