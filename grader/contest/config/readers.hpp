// This file declares the steps of read_contest_folder(). Each step fills in its part of `contest`, and
// reports the faults in that part.
#pragma once

#include "contest/config/contest_folder.hpp"
#include "contest/config/record.hpp"
#include "course/roster/roster.hpp"

namespace grader::contest {

inline constexpr std::size_t longest_username = 100;

void read_contest_settings(const KeyedRecord& file, ContestFolder& contest, Diagnostics& diagnostics);
/// Call this after read_contest_settings(), because it needs the time zone.
void read_contest_times(const KeyedRecord& file, ContestFolder& contest, Diagnostics& diagnostics);

void read_listed_problems(const Yaml& file, ContestFolder& contest, Diagnostics& diagnostics);

/// What reading the accounts needs to know about the lists of teams.
struct TeamSources {
    /// The names of the files that list teams, for messages. The text is empty if only the accounts define
    /// teams.
    std::string files{};
    /// This is false if a list had errors. A team that seems to be missing may then only be unreadable.
    bool is_whole = true;
    /// The usernames of the roster's teams, by team id.
    std::map<std::string, std::string> usernames{};
};

/// Reads the teams, with their groups and organizations.
TeamSources read_listed_teams(ContestFolder& contest, Diagnostics& diagnostics);
/// Returns the person's logins, and then their e-mail addresses.
Words logins_on_roster(const course::Roster& roster, const course::Person& person);
/// Returns a person's username. It depends only on that person's row, so adding or sorting rows changes
/// nobody's username.
std::string roster_username(const course::Roster& roster, const course::Person& person);
void read_roster_teams(const std::filesystem::path& path, ContestFolder& contest, TeamSources& sources,
                       Diagnostics& diagnostics);

/// Reads the accounts. It also adds a team for each team account without a team, and an account for each team
/// without an account.
void read_listed_accounts(const Yaml& file, const TeamSources& sources, ContestFolder& contest,
                          Diagnostics& diagnostics);

}  // namespace grader::contest
