#pragma once

#include "contest/rules/visibility.hpp"
#include "server/accounts/logins.hpp"

namespace grader::server {

/// The sender of a request, as one contest sees it. All fields are empty for a guest. server/callers.hpp
/// makes it.
struct Caller : Identity {
    /// The account's membership, which holds its role and its team in this contest.
    contest::Viewer viewer{};
};

}  // namespace grader::server
