// This file joins a server's account to a contest.
#pragma once

#include "server/accounts/logins.hpp"

namespace grader::server {

/// The sender of a request, as one contest sees it. All fields are empty for a guest.
struct Caller : Identity {
    /// The account's membership, which holds its role and its team in this contest.
    contest::Viewer viewer{};
};

/// Returns the identity with its membership in the contest, or a guest if it has none.
///
/// A membership is a row in the contest's table of accounts with the same id and username as the identity.
/// Only the host can create a membership in a second contest, by listing the account in that contest's
/// folder, because an account that is created in the browser gets a random id.
inline Caller caller_in(const contest::Repository& contest, const Identity& identity) {
    if (identity.account_id.empty()) return {};
    const contest::ReadView read_view = contest.read();
    const contest::Account* membership = read_view->accounts.get(identity.account_id);
    if (membership == nullptr || membership->username != identity.username) return {};
    return {identity, *membership};
}

/// Works like caller_in(), but throws Forbidden if the identity has no membership.
inline Caller member_of(const contest::Repository& contest, const Identity& identity) {
    Caller caller = caller_in(contest, identity);
    if (caller.account_id.empty())
        throw contest::Forbidden("Your account does not take part in this contest.");
    return caller;
}

}  // namespace grader::server
