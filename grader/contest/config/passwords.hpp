// This file gives passwords to a contest's accounts.
#pragma once

#include "contest/config/contest_folder.hpp"

namespace grader::contest {

struct PasswordRequest {
    /// This many numbered teams are added, such as "team01".
    unsigned new_teams = 0;
    /// A reset also gives new passwords to the accounts that already have one.
    bool resets = false;
};

struct IssuedPasswords {
    /// The passwords are in this accounts file.
    std::filesystem::path file;
    /// The accounts with these usernames got a new password.
    std::vector<std::string> usernames{};
};

/// Writes new passwords into the accounts file, and makes that file readable only by its owner. The file is
/// left alone if no account needs a password. Read the folder again to see the passwords. Throws InputError.
IssuedPasswords issue_passwords(const ContestFolder& contest, const PasswordRequest& request);

}  // namespace grader::contest
