// This file declares the steps of read_contest_folder(). Each step fills its part of `contest`, and reports
// the faults in that part.
#pragma once

#include "contest/config/contest_folder.hpp"
#include "contest/config/record.hpp"

namespace grader::contest {

inline constexpr std::size_t longest_username = 100;

void read_contest_settings(const KeyedRecord& file, ContestFolder& contest, Diagnostics& diagnostics);
/// Reads the start, the duration and the freeze. Call read_contest_settings() first, which sets the time
/// zone.
void read_contest_times(const KeyedRecord& file, ContestFolder& contest, Diagnostics& diagnostics);

void read_listed_problems(const Yaml& file, ContestFolder& contest, Diagnostics& diagnostics);

/// TeamSources holds what read_listed_accounts() needs to know about where the teams came from.
struct TeamSources {
    /// Messages use these names of the files that list teams, as in "teams.json or roster.csv". The text is
    /// empty if there is no such file, and the accounts alone define the teams.
    std::string files{};
    /// This flag is false if a list could not be read in full. A team that seems to be missing may then be in
    /// the unreadable part.
    bool is_whole = true;
    /// This map gives the username for each team of the roster, by the team's id.
    std::map<std::string, std::string> usernames{};
};

/// Reads the teams, with their groups and organizations.
TeamSources read_listed_teams(ContestFolder& contest, Diagnostics& diagnostics);
void read_roster_teams(const std::filesystem::path& path, ContestFolder& contest, TeamSources& sources,
                       Diagnostics& diagnostics);

/// Reads the accounts. It also adds a team for each team account that has no team, and an account for each
/// team that has no account.
void read_listed_accounts(const Yaml& file, const TeamSources& sources, ContestFolder& contest,
                          Diagnostics& diagnostics);

}  // namespace grader::contest
