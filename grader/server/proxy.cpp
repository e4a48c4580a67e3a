#include "server/proxy.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <array>

#include "base/base.hpp"
#include "base/display.hpp"
#include "base/text.hpp"
#include "contest/rules/contest.hpp"
#include "server/http/paths.hpp"
#include "server/mount.hpp"
#include "server/routes.hpp"

namespace grader::server {
namespace {

/// Returns an IP address as the server writes a peer's, or an empty string if the text is no IP address.
std::string plain_address(const std::string& text) {
    for (const int family : {AF_INET, AF_INET6}) {
        in6_addr bytes{};
        std::array<char, INET6_ADDRSTRLEN> written{};
        if (::inet_pton(family, text.c_str(), &bytes) == 1)
            return ::inet_ntop(family, &bytes, written.data(), written.size());
    }
    return "";
}

/// Returns the last entry of a header that each proxy adds to. The client may have made up the earlier ones.
std::string last_entry(const http::Request& request, std::string_view name) {
    std::string entry;
    for (const auto& [header, value] : request.headers) {
        if (header == name) entry = trim(std::string_view(value).substr(value.rfind(',') + 1));
    }
    return entry;
}

bool starts_a_route(const std::string& segment) {
    const auto starts_so = [&](const Route& route) {
        return (std::string(route.pattern) + "/").starts_with("/" + segment + "/");
    };
    return segment == "contests" || std::ranges::any_of(routes(), starts_so) ||
           std::ranges::any_of(routes(contest::ContestPlace::site_itself), starts_so);
}

}  // namespace

ProxyOptions checked_proxy_options(const ProxyOptions& typed) {
    Words segments = split(typed.base_path, '/');
    std::erase(segments, "");
    // The segments are limited to the characters of an id, so a path never needs escaping.
    if (!std::ranges::all_of(segments, contest::is_contest_id))
        throw InputError("--base-path", "cannot be " + in_quotes(typed.base_path), "write it like /grader");
    if (!segments.empty() && starts_a_route(segments.front()))
        throw InputError("--base-path", "starts like one of grader's own paths",
                         "choose another, such as /grader");
    const std::string address = plain_address(typed.address);
    if (address.empty() && !typed.address.empty())
        throw InputError("--proxy", in_quotes(typed.address) + " is no IP address",
                         "write it like 127.0.0.1");
    if (address.empty() && !typed.login_header.empty())
        throw InputError("--login-header", "needs --proxy, since anyone else could send that header too",
                         "add --proxy with the proxy's IP address");
    return {segments.empty() ? "" : "/" + join(segments, "/"), address,
            ascii_lower(trim(typed.login_header))};
}

void take_from_proxy(const ProxyOptions& proxy, http::Request& request) {
    if (!Mount{proxy.base_path}.covers(request)) {
        const Words segments = split(proxy.base_path.substr(1), '/');
        request.path.insert(request.path.begin(), segments.begin(), segments.end());
        request.target.insert(0, proxy.base_path);
    }
    if (proxy.address.empty() || request.peer != proxy.address) return;
    if (const std::string client = last_entry(request, "x-forwarded-for"); !client.empty())
        request.peer = client;
    request.is_secure = request.is_secure || last_entry(request, "x-forwarded-proto") == "https";
    if (std::string host = last_entry(request, "x-forwarded-host"); !host.empty())
        request.headers.insert(request.headers.begin(), {"host", std::move(host)});
    // If the header comes twice, the client may have sent one of the two.
    const auto count = std::ranges::count(request.headers, proxy.login_header,
                                          [](const auto& header) { return header.first; });
    if (!proxy.login_header.empty() && count == 1) request.proxy_user = request.header(proxy.login_header);
}

}  // namespace grader::server
