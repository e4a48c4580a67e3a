// This file gives passwords to a contest's accounts.
#pragma once

#include "contest/config/contest_folder.hpp"

namespace grader::contest {

struct PasswordRequest {
    /// The number of numbered teams to add.
    unsigned new_teams = 0;
    /// Whether accounts that already have a password get a new password too.
    bool resets = false;
};

struct IssuedPasswords {
    /// The path of the accounts file.
    std::filesystem::path file;
    /// The usernames of the accounts that got a password.
    std::vector<std::string> usernames{};
};

/// Writes new passwords into the accounts file, and makes the file readable only by its owner. The file is
/// left alone if no account needs a password. To see the passwords, read the folder again. Throws InputError.
IssuedPasswords issue_passwords(const ContestFolder& contest, const PasswordRequest& request);

}  // namespace grader::contest
