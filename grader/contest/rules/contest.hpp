// This file defines the records that set a contest up: its settings, problems, teams and accounts. Like the
// rest of this folder, it holds only plain values and pure functions.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "contest/rules/schedule.hpp"
#include "problem/judgement.hpp"

namespace grader::contest {

/// The Contest API calls ICPC scoring "pass-fail", and IOI scoring "score".
enum class Scoring { icpc, ioi };

/// Staff hand out balloons. A judge may do all that staff may, and an admin all that a judge may.
enum class Role { guest, team, staff, judge, admin };

std::string_view to_string(Role role);

/// Returns whether `text` is a valid id in the Contest API. An id has 1 to 36 letters, digits, "_", "." and
/// "-". It does not start with "-" or ".", and does not end with ".".
bool is_contest_id(std::string_view text);

/// Returns the label of the problem with this index, counted from 0: "A" to "Z", then "AA", "AB" and so on.
std::string default_label(std::size_t index);

struct ContestSettings {
    std::string id;
    std::string name{};
    /// The formal name is empty if it is the same as `name`.
    std::string formal_name{};
    Scoring scoring = Scoring::icpc;
    Milliseconds penalty = std::chrono::minutes(20);
    /// The time zone applies to times that are given without a zone, and to the times that the server writes.
    std::string time_zone = "UTC";
    /// Teams may use the languages with these codes. An empty list allows all that work on this machine.
    std::vector<std::string> languages{};
    bool allows_registration = false;
    bool allows_trials = true;
    /// Practice lets teams go on submitting after the contest's end.
    bool allows_practice = false;

    bool operator==(const ContestSettings&) const = default;
};

struct ContestProblem {
    std::string id;
    std::string label{};
    /// When the problem is read from problems.yaml, an empty name stands for the name in its package.
    std::string name{};
    std::int64_t ordinal = 0;
    /// The balloon's colour is given as a word in `color`, and as "#rrggbb" in `rgb`. Either may be empty.
    std::string color{};
    std::string rgb{};
    /// The maximum score applies under IOI scoring. It is unset if the problem's score has no bound.
    std::optional<Rational> max_score{};
    /// The problem store keeps the problem's package under this digest.
    std::string package{};
    /// An admin can go back to the package with this digest, which was replaced last. It is empty if no
    /// package has been replaced.
    std::string previous_package{};
    /// Teams do not see a withdrawn problem, and its submissions count for nothing.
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
    /// The label names the team's seat or room, for those who deliver balloons. It may be empty.
    std::string label{};
    /// The id is empty if the team belongs to no organization.
    std::string organization_id{};
    std::vector<std::string> group_ids{};
    /// A hidden team takes part, but is on no scoreboard.
    bool is_hidden = false;
    bool is_disqualified = false;

    bool is_ranked() const { return !is_hidden && !is_disqualified; }
    bool operator==(const Team&) const = default;
};

struct Account {
    std::string id;
    /// Usernames are unique regardless of case, as folded() compares them.
    std::string username{};
    Role role = Role::guest;
    /// The team's id is set if the role is `team`, and is empty otherwise.
    std::string team_id{};

    bool operator==(const Account&) const = default;
};

}  // namespace grader::contest
