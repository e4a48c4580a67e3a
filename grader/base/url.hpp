// This file parses URLs, and does percent-encoding. Only url.cpp includes Boost.URL.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace grader {

/// Encodes any bytes for use as one segment of a path or one value of a query.
std::string percent_encoded(std::string_view bytes);

/// Decodes `text`, or returns nothing if a percent sign is not followed by two hexadecimal digits.
std::optional<std::string> percent_decoded(std::string_view text, bool plus_is_space);

struct Url {
    /// The scheme is in lower case.
    std::string scheme;
    std::string user;
    std::optional<std::string> password;
    std::string host;
    std::optional<std::uint16_t> port;
    /// The path is still percent-encoded, and has no trailing slash.
    std::string path;

    std::string bracketed_host() const {
        return host.find(':') == std::string::npos ? host : "[" + host + "]";
    }
};

/// Parses a URL that a user typed, and assumes `default_scheme` if the URL has no scheme. Returns nothing if
/// the URL is malformed, lacks a host, or has a query or a fragment.
std::optional<Url> parse_url(std::string_view typed, const std::string& default_scheme);

}  // namespace grader
