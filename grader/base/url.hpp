// Taking URLs apart, and percent-encoding. Only url.cpp sees Boost.URL.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace grader {

/// Any bytes as one part of a path or one value of a query.
std::string percent_encoded(std::string_view bytes);

/// Nothing if a percent sign starts no escape.
std::optional<std::string> percent_decoded(std::string_view text, bool plus_is_space);

struct Url {
    /// In lower case.
    std::string scheme;
    std::string user;
    std::optional<std::string> password;
    std::string host;
    std::optional<std::uint16_t> port;
    /// Still encoded, and without a last slash.
    std::string path;

    std::string bracketed_host() const {
        return host.find(':') == std::string::npos ? host : "[" + host + "]";
    }
};

/// Nothing unless it names a host, and has neither a query nor a fragment.
std::optional<Url> parse_url(std::string_view typed, const std::string& default_scheme);

}  // namespace grader
