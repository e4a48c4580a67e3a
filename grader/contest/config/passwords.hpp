// Giving passwords to a contest's accounts.
#pragma once

#include "contest/config/contest_folder.hpp"

namespace grader::contest {

struct PasswordRequest {
    /// Numbered teams to add.
    unsigned new_teams = 0;
    /// Whether those who have a password get a new one too.
    bool resets = false;
};

struct IssuedPasswords {
    /// The file of accounts.
    std::filesystem::path file;
    /// Of those who got one.
    std::vector<std::string> usernames{};
};

/// Writes them into the file of accounts, which only its owner may then read, and which is left alone if
/// nobody needs one. Read the folder again to see them. Throws InputError.
IssuedPasswords issue_passwords(const ContestFolder& contest, const PasswordRequest& request);

}  // namespace grader::contest
