// This file parses the address on which a server is told to listen.
#include <algorithm>
#include <charconv>

#include "base/base.hpp"
#include "base/text.hpp"
#include "server/http/server.hpp"

namespace grader::server::http {

Address parse_address(std::string_view text, const Address& defaults) {
    const auto refusal = [&](const char* reason) {
        return InputError("", "cannot listen on \"" + std::string(text) + "\": " + reason,
                          "write it like 127.0.0.1:8080, [::1]:8080, or :8080 for every interface");
    };
    const auto port_of = [&](std::string_view digits) {
        std::uint16_t port = 0;
        const auto [end, error] = std::from_chars(digits.begin(), digits.end(), port);
        if (error != std::errc() || end != digits.end()) throw refusal("a port is a number up to 65535");
        return port;
    };
    if (text.empty()) return defaults;
    if (std::ranges::all_of(text, is_digit)) return {defaults.host, port_of(text)};
    if (contains(text, "/")) throw refusal("this is a URL or a path");

    std::string_view host = text.substr(0, text.find(':'));
    std::string_view rest = text.substr(host.size());
    if (text.starts_with('[')) {
        const std::size_t end = text.find(']');
        if (end == std::string_view::npos || end == 1) throw refusal("the brackets hold no address");
        host = text.substr(1, end - 1);
        rest = text.substr(end + 1);
    } else if (std::ranges::count(text, ':') > 1) {
        throw refusal("an IPv6 address needs brackets");
    }
    if (rest.empty()) return {std::string(host), defaults.port};
    if (!rest.starts_with(':')) throw refusal("a colon must come before the port");
    return {std::string(host), port_of(rest.substr(1))};
}

}  // namespace grader::server::http
