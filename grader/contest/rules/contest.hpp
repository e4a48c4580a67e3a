// These are a contest's records and its rules: the clock, the scoreboard, and who sees what. All of it is
// plain values and pure functions.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "contest/rules/schedule.hpp"
#include "problem/judgement.hpp"

namespace grader::contest {

/// The Contest API calls them "pass-fail" and "score".
enum class Scoring { icpc, ioi };

/// Each of the last three may do all that the one before it may. Staff carry balloons.
enum class Role { guest, team, staff, judge, admin };

std::string_view to_string(Role role);

/// By the Contest API's rule: at most 36 of letters, digits, "_", "." and "-", with no "-" or "." at the
/// start and no "." at the end.
bool is_contest_id(std::string_view text);

/// "A" to "Z", then "AA".
std::string default_label(std::size_t index);

struct ContestSettings {
    std::string id;
    std::string name{};
    /// Empty if it is the same.
    std::string formal_name{};
    Scoring scoring = Scoring::icpc;
    Milliseconds penalty = std::chrono::minutes(20);
    /// Of times that name none, and of those that the server writes.
    std::string time_zone = "UTC";
    /// Codes; empty for all that work on this machine.
    std::vector<std::string> languages{};
    bool allows_registration = false;
    bool allows_trials = true;
    /// After the end.
    bool allows_practice = false;

    bool operator==(const ContestSettings&) const = default;
};

struct ContestProblem {
    std::string id;
    std::string label{};
    /// In problems.yaml, empty for the package's own.
    std::string name{};
    std::int64_t ordinal = 0;
    /// The balloon's, as a word and as "#rrggbb". Either may be empty.
    std::string color{};
    std::string rgb{};
    /// Under IOI scoring, the most that it gives; unset where that is unbounded.
    std::optional<Rational> max_score{};
    /// The digest under which the store keeps its package.
    std::string package{};
    /// The package that an admin replaced last, and can go back to. Empty for none.
    std::string previous_package{};
    /// Teams do not see the problem, and its submissions count for nothing.
    bool is_withdrawn = false;

    bool operator==(const ContestProblem&) const = default;
};

struct TeamGroup {
    std::string id;
    std::string name{};

    bool operator==(const TeamGroup&) const = default;
};

struct Organization {
    std::string id;
    std::string name{};

    bool operator==(const Organization&) const = default;
};

struct Team {
    std::string id;
    std::string name{};
    /// Its seat or room, which helps with balloons. May be empty.
    std::string label{};
    /// Empty for none.
    std::string organization_id{};
    std::vector<std::string> group_ids{};
    /// It takes part, but is on no scoreboard.
    bool is_hidden = false;
    bool is_disqualified = false;

    bool is_ranked() const { return !is_hidden && !is_disqualified; }
    bool operator==(const Team&) const = default;
};

struct Account {
    std::string id;
    /// No two are the same after folded().
    std::string username{};
    Role role = Role::guest;
    /// Set for the role `team`, and only for that.
    std::string team_id{};

    bool operator==(const Account&) const = default;
};

}  // namespace grader::contest
