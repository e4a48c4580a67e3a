// This file edits the text of accounts.yaml or accounts.json, and preserves its comments, order and layout.
#pragma once

#include <map>

#include "base/files.hpp"

namespace grader::contest {

/// Keys and their values, in the order in which they are written.
using AccountFields = std::vector<std::pair<std::string, std::string>>;

struct AccountEdits {
    /// The new passwords, keyed by the account's index in the file.
    std::map<std::size_t, std::string> passwords{};
    std::vector<AccountFields> additions{};
};

/// Returns the edited text. Throws InputError unless the result parses as the old accounts with exactly these
/// edits.
std::string edit_accounts(std::string_view text, const fs::path& path, const AccountEdits& edits);

}  // namespace grader::contest
