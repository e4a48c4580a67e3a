#include "jobs/nats/broker_address.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/url.hpp"

namespace grader::jobs::nats {
namespace {

constexpr std::uint16_t default_broker_port = 4222;

void read_credentials(const fs::path& path, BrokerAddress& address) {
    const std::string text = decode_unicode(read_file(path));
    if (contains(text, "BEGIN NATS USER JWT")) {
        address.key_file = path;
        return;
    }
    const std::string_view line = trim(text);
    const std::size_t colon = line.find(':');
    if (colon == 0 || colon == std::string_view::npos || line.find_first_of("\r\n") != std::string_view::npos)
        throw InputError(path, "holds no credentials", "write one line, USER:PASSWORD");
    address.user = trim(line.substr(0, colon));
    address.password = trim(line.substr(colon + 1));
}

bool names_this_machine(const std::string& host) {
    return host == "localhost" || host == "::1" ||
           (host.starts_with("127.") && host.find_first_not_of("0123456789.") == std::string::npos);
}

}  // namespace

BrokerAddress broker_address(const std::string& url, const fs::path& credentials, const fs::path& authority) {
    // The URL is not repeated in an error, since it may hold a password.
    const std::optional<Url> parts = parse_url(url, "nats");
    if (!parts || (parts->scheme != "nats" && parts->scheme != "tls") || !parts->path.empty())
        throw InputError("--queue", "is not the address of a NATS server",
                         "write it like nats://HOST:4222, or tls://HOST:4222");
    BrokerAddress address{.url = fmt::format("{}://{}:{}", parts->scheme, parts->bracketed_host(),
                                             parts->port.value_or(default_broker_port)),
                          .host = parts->host,
                          .needs_tls = parts->scheme == "tls" || !authority.empty(),
                          .authority = authority,
                          .user = parts->password ? parts->user : "",
                          .password = parts->password.value_or(parts->user)};
    if (!credentials.empty()) {
        if (!address.password.empty())
            throw InputError("--queue", "holds credentials, and so does --queue-credentials",
                             "give them once");
        read_credentials(credentials, address);
    }
    if (address.password.empty() && address.key_file.empty() && !names_this_machine(address.host))
        throw InputError(
            "--queue", "has no login, so anyone on the network could read the tests and forge verdicts",
            "give the NATS server a user and a password, and name them in --queue-credentials FILE");
    if (!authority.empty() && !contains(read_file(authority), "-----BEGIN CERTIFICATE-----"))
        throw InputError(authority, "holds no certificate", "give the authority's certificate, as PEM");
    // libnats puts the credentials into the JSON of its CONNECT message without escaping them.
    const std::string secrets = address.user + address.password;
    if (std::ranges::any_of(secrets, [](unsigned char c) { return c < ' ' || c == '"' || c == '\\'; }))
        throw InputError(credentials.empty() ? "--queue" : credentials.native(),
                         "has a quote, a backslash or a control character in its credentials",
                         "choose a password without one");
    return address;
}

}  // namespace grader::jobs::nats
