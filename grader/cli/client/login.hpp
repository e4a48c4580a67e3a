// This header remembers between commands which server a team submits to, and as whom.
#pragma once

#include <filesystem>
#include <string>

namespace grader::cli::client {

struct Login {
    /// The address ends in neither "/api" nor a slash.
    std::string url{};
    std::string user{};
    std::string password{};
    /// This file holds the certificate to trust. If the path is empty, the system's certificate authorities
    /// are trusted.
    std::string authority{};
    /// The contest's id is empty where the server has only one contest.
    std::string contest{};
    /// A grader server issues this token in exchange for the password. The token is sent while `password` is
    /// empty.
    std::string token{};

    bool operator==(const Login&) const = default;
};

/// Turns an address that was typed, or copied from a browser, into a Login::url. Throws InputError.
std::string server_url(const std::string& typed);

/// The path is empty if there is no home folder.
std::filesystem::path login_file();
/// Returns an empty login if none is remembered. Throws InputError if the file is damaged.
Login remembered_login();
/// Writes the login to a file that only its owner can read.
void remember(const Login& login);

}  // namespace grader::cli::client
