// This file has the two kinds of link by which people join a site. An invitation is for anyone who has it,
// until an admin revokes it. A personal link sets the password of one account, once.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "contest/database/repository.hpp"
#include "contest/rules/visibility.hpp"
#include "site/people.hpp"

namespace grader::site {

/// Staff may do everything in a course except set it up, which only the site's admins do.
enum class CourseRole { none, student, staff };

struct Invitation {
    std::string token;
    /// The id is empty for an invitation to the site alone.
    std::string course_id{};
    CourseRole role = CourseRole::none;
};

std::vector<Invitation> invitations_to(const contest::ContestState& people, const std::string& course_id);
std::optional<Invitation> find_invitation(const contest::ContestState& people, const std::string& token);
void add_invitation(contest::Repository& people, const contest::Viewer& admin, const std::string& course_id,
                    CourseRole role);
void revoke_invitation(contest::Repository& people, const contest::Viewer& admin, const std::string& token);

struct Joiner {
    /// The id is empty for someone who has no account yet, and the other members then describe the new
    /// account.
    std::string account_id{};
    NewPerson person{};
    /// The password is unset if a proxy has vouched for the username.
    std::optional<std::string> password{};
};

/// Returns the joiner's account. Throws RuleViolation.
contest::Account accept_invitation(contest::Repository& people, const std::string& token,
                                   const Joiner& joiner);

/// Maps the id of each account that joined the course by an invitation to its role.
std::map<std::string, CourseRole> invited_members(const contest::ContestState& people,
                                                  const std::string& course_id);
void remove_invited_member(contest::Repository& people, const contest::Viewer& admin,
                           const std::string& course_id, const std::string& account_id);

/// The token works for 30 days, and only while the account's password is what it is now.
std::string personal_token(const contest::ContestState& people, const std::string& secret,
                           const std::string& account_id, Timestamp now);
std::optional<contest::Account> account_of_personal_token(const contest::ContestState& people,
                                                          const std::string& secret, const std::string& token,
                                                          Timestamp now);
/// Sets the password, and returns the account. Throws RuleViolation.
contest::Account use_personal_token(contest::Repository& people, const std::string& token,
                                    std::string_view password);

}  // namespace grader::site
