// This file changes the accounts that a contest's database holds, with their passwords and sessions. Checking
// a password and identifying a session is the server's job.
#pragma once

#include "contest/actions/actor.hpp"

namespace grader::contest {

inline constexpr std::size_t shortest_password = 8;

/// A username with its new password in plain text, which is shown once and never stored.
struct NewLogin {
    std::string username;
    std::string password;
};

/// Returns a random id such as "team-3fa1c09b22d7", so that no id added to the contest's folder later can
/// collide with it.
std::string fresh_id(std::string_view kind);

/// Throws RuleViolation if the username is taken or contains a colon.
void refuse_unusable_username(const ContestState& state, const std::string& username);
/// Hashes a password that a user chose. Throws RuleViolation if the password is too short or too long.
std::string hash_of_chosen_password(std::string_view password);

std::vector<Session> sessions_of(const ContestState& state, const std::string& account_id);
/// Ends all of the account's sessions except `kept_session`.
void end_sessions(Transaction& transaction, const std::string& account_id,
                  const std::string& kept_session = {});
/// Stores the password hash, and ends all of the account's sessions except `kept_session`.
void set_password(Transaction& transaction, const Credential& credential,
                  const std::string& kept_session = {});
void remove_account(Transaction& transaction, const Account& account);

/// `role` is "staff", "judge" or "admin".
NewLogin add_jury_account(Repository& repository, const Viewer& admin, std::string_view username,
                          std::string_view role);

/// Returns whether add_jury_account() created the account. Only such accounts can be removed in the browser;
/// the others are removed by editing the contest's folder.
bool is_added_jury_account(const ContestState& state, const Account& account);
/// Returns the username of the removed account.
std::string remove_jury_account(Repository& repository, const Viewer& admin, const std::string& id);

}  // namespace grader::contest
