// Where the NATS server is, and how to log in to it.
#pragma once

#include <filesystem>
#include <string>

namespace grader::jobs::nats {

struct BrokerAddress {
    /// Fit to be shown: it has no password.
    std::string url{};
    std::string host{};
    bool needs_tls = false;
    /// Empty to trust the system's authorities.
    std::filesystem::path authority{};
    std::string user{};
    /// Without a user, it is a token.
    std::string password{};
    /// NATS' own kind of credentials, a JWT and its seed, in place of the two above.
    std::filesystem::path key_file{};
};

/// From --queue, --queue-credentials and --queue-ca, of which the last two may be empty. Throws InputError.
BrokerAddress broker_address(const std::string& url, const std::filesystem::path& credentials,
                             const std::filesystem::path& authority);

}  // namespace grader::jobs::nats
