// The folder rules/ has a contest's records and rules: the clock, the scoreboard, and who sees what. It
// consists of plain values and pure functions. This file has the records that set a contest up.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "contest/rules/schedule.hpp"
#include "problem/judgement.hpp"

namespace grader::contest {

/// The Contest API calls these "pass-fail" and "score".
enum class Scoring { icpc, ioi };

/// Staff deliver balloons. A judge may do everything that staff may do. An admin may do everything that a
/// judge may do.
enum class Role { guest, team, staff, judge, admin };

std::string_view to_string(Role role);

/// Checks an id by the Contest API's rule. An id has at most 36 letters, digits, "_", "." and "-". It does
/// not start with "-" or ".", and does not end with ".".
bool is_contest_id(std::string_view text);

/// Returns "A" to "Z" for the first 26 indexes, and then "AA" and so on.
std::string default_label(std::size_t index);

struct ContestSettings {
    std::string id;
    std::string name{};
    /// The formal name is empty if it equals the name.
    std::string formal_name{};
    Scoring scoring = Scoring::icpc;
    Milliseconds penalty = std::chrono::minutes(20);
    /// The zone in which times are shown, and in which a time without a zone is read.
    std::string time_zone = "UTC";
    /// The codes of the allowed languages. An empty list allows all languages that work on this machine.
    std::vector<std::string> languages{};
    bool allows_registration = false;
    bool allows_trials = true;
    /// Whether teams may submit for practice after the end.
    bool allows_practice = false;
    /// Each team competes for this long, from a start of its own choice. Zero means that all start together.
    Milliseconds window{};
    /// Whether a team that missed the contest may run it afterwards, against the real scoreboard.
    bool allows_virtual = false;
    /// Pages show medals only if the folder sets their numbers.
    bool shows_medals = false;
    /// In a site, a contest that is not public is seen only by its members.
    bool is_public = true;
    /// Whether every account of the site may take part.
    bool is_open_to_site = false;

    bool operator==(const ContestSettings&) const = default;
};

struct ContestProblem {
    std::string id;
    std::string label{};
    /// The name from problems.yaml. If it is empty, the package's title is used.
    std::string name{};
    std::int64_t ordinal = 0;
    /// The balloon's colour, as a word and as "#rrggbb". Either may be empty.
    std::string color{};
    std::string rgb{};
    /// The highest score under IOI scoring. It is unset if the score is unbounded.
    std::optional<Rational> max_score{};
    /// The digest under which the problem store keeps the package.
    std::string package{};
    /// The package that an admin replaced last and can go back to. It is empty if there is none.
    std::string previous_package{};
    /// Teams do not see a withdrawn problem, and its submissions affect no score.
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
    /// The team's seat or room, which helps with delivering balloons. It may be empty.
    std::string label{};
    /// The id is empty if the team has no organization.
    std::string organization_id{};
    std::vector<std::string> group_ids{};
    /// A hidden team takes part, but appears on no scoreboard.
    bool is_hidden = false;
    bool is_disqualified = false;

    bool is_ranked() const { return !is_hidden && !is_disqualified; }
    bool operator==(const Team&) const = default;
};

struct Account {
    std::string id;
    /// No two usernames are equal after folded().
    std::string username{};
    Role role = Role::guest;
    /// The team's id is set if and only if the role is `team`.
    std::string team_id{};

    bool operator==(const Account&) const = default;
};

}  // namespace grader::contest
