// Changes to the text of accounts.yaml or accounts.json that leave its comments, order and layout alone.
#pragma once

#include <map>

#include "base/files.hpp"

namespace grader::contest {

/// Keys and their values, in the order in which they are written.
using AccountFields = std::vector<std::pair<std::string, std::string>>;

struct AccountEdits {
    /// By the account's place in the file.
    std::map<std::size_t, std::string> passwords{};
    std::vector<AccountFields> additions{};
};

/// Throws InputError unless the result reads back as the old accounts with just these edits.
std::string edit_accounts(std::string_view text, const fs::path& path, const AccountEdits& edits);

}  // namespace grader::contest
