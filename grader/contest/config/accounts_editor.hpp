// This file edits the text of accounts.yaml or accounts.json, and keeps its comments, order and layout.
#pragma once

#include <map>

#include "base/files.hpp"

namespace grader::contest {

/// AccountFields lists a new account's keys and values, in the order in which they are to be written.
using AccountFields = std::vector<std::pair<std::string, std::string>>;

struct AccountEdits {
    /// Each new password is keyed by its account's index in the file, counted from 0.
    std::map<std::size_t, std::string> passwords{};
    std::vector<AccountFields> additions{};
};

/// Returns `text` with the edits made. Throws InputError unless the result parses as the old accounts with
/// exactly these edits.
std::string edit_accounts(std::string_view text, const fs::path& path, const AccountEdits& edits);

}  // namespace grader::contest
