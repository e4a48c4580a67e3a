// Accounts that are made while the contest is served, and not by its folder.
#pragma once

#include "contest/service.hpp"

namespace grader::contest {

/// A random id, so that nothing which is added to the contest's folder later can have it.
std::string fresh_id(std::string_view kind);

void refuse_unusable_username(const ContestState& state, const std::string& username);

/// `role` is "staff", "judge" or "admin".
NewLogin add_jury_account(Service& service, const Viewer& admin, std::string_view username,
                          std::string_view role);

/// Whether add_jury_account() made it. The folder's accounts are removed in the folder.
bool is_added_jury_account(const ContestState& state, const Account& account);
/// Gives its username.
std::string remove_jury_account(Service& service, const Viewer& admin, const std::string& id);

}  // namespace grader::contest
