// This file reads the options that say where the NATS server is and how to log in to it.
#pragma once

#include <filesystem>
#include <string>

namespace grader::jobs::nats {

struct BrokerAddress {
    /// This URL holds no password, so messages may show it.
    std::string url{};
    std::string host{};
    bool needs_tls = false;
    /// This PEM file holds the certificate authority to trust. If it is empty, the system's authorities are
    /// trusted.
    std::filesystem::path authority{};
    std::string user{};
    /// If `user` is empty, the password is sent as a token.
    std::string password{};
    /// This is a NATS credentials file with a JWT and its seed, which replaces `user` and `password`.
    std::filesystem::path key_file{};
};

/// Combines the values of --queue, --queue-credentials and --queue-ca, of which the last two may be empty.
/// Throws InputError.
BrokerAddress broker_address(const std::string& url, const std::filesystem::path& credentials,
                             const std::filesystem::path& authority);

}  // namespace grader::jobs::nats
