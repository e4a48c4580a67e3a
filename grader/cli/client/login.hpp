// The server that a team submits to, and how it is remembered between commands.
#pragma once

#include <filesystem>
#include <string>

namespace grader::cli::client {

struct Login {
    /// Without "/api" and without a last slash.
    std::string url{};
    std::string user{};
    std::string password{};
    /// A certificate to trust; empty for the system's authorities.
    std::string authority{};
    /// Empty where the server has only one.
    std::string contest{};
    /// What a grader server gives in exchange for the password. It is sent while `password` is empty.
    std::string token{};

    bool operator==(const Login&) const = default;
};

/// From what someone types or copies from a browser. Throws InputError.
std::string server_url(const std::string& typed);

/// Empty if there is no home folder.
std::filesystem::path login_file();
/// An empty one if none is. Throws InputError.
Login remembered_login();
/// In a file that only its owner can read.
void remember(const Login& login);

}  // namespace grader::cli::client
