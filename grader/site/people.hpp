// This file keeps a site's people. Each person has one account in the site's database, and a student's name
// is that of the account's team.
//
// Files give roles by username: a roster, `staff` in course.yaml, and a contest's accounts.yaml. Whoever
// holds an invitation can choose any free username, so such an account gets no role from a file until an
// admin confirms it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "contest/database/repository.hpp"
#include "contest/rules/visibility.hpp"

namespace grader::site {

/// Returns the id of the account that has this username. Others cannot compute it, because contests publish
/// it.
std::string person_id(const std::string& secret, std::string_view username);

std::string name_of(const contest::ContestState& people, const contest::Account& account);
bool is_confirmed(const contest::ContestState& people, const contest::Account& account);
/// Returns null unless a confirmed account has this username.
const contest::Account* confirmed_account(const contest::ContestState& people, std::string_view username);

struct NewPerson {
    std::string username;
    std::string name{};
    contest::Role role = contest::Role::team;
};

/// Adds an account without a password. Throws RuleViolation if the username is taken.
contest::Account put_person(contest::Transaction& transaction, const NewPerson& person);
/// Adds an account whose owner chose the username. Its id is random, so it inherits nothing from an earlier
/// account of that name.
contest::Account put_unconfirmed_person(contest::Transaction& transaction, const NewPerson& person);

/// Returns the new account's id.
std::string add_person(contest::Repository& people, const contest::Viewer& admin, const NewPerson& typed);
void confirm_person(contest::Repository& people, const contest::Viewer& admin, const std::string& account_id);
/// Removes an account that accounts.yaml does not list. What the person handed in is kept.
void remove_person(contest::Repository& people, const contest::Viewer& admin, const std::string& account_id);

/// Returns the role that a site's account has in one of the site's contests, or nothing if it has none. The
/// viewer's account and team may not be in the contest yet.
std::optional<contest::Viewer> role_in_contest(const contest::Repository& people,
                                               const std::string& account_id,
                                               const contest::Repository& contest);
/// Adds the account and the team of such a viewer to the contest, unless they are there.
void enter_contest(const contest::Repository& people, const contest::Viewer& viewer,
                   contest::Repository& contest);

}  // namespace grader::site
