// The steps of read_contest_folder. Each fills its part of `contest`, and reports what is wrong with that.
#pragma once

#include "contest/config/contest_folder.hpp"
#include "contest/config/record.hpp"

namespace grader::contest {

inline constexpr std::size_t longest_username = 100;

void read_contest_settings(const KeyedRecord& file, ContestFolder& contest, Diagnostics& diagnostics);
/// It needs the settings' time zone.
void read_contest_times(const KeyedRecord& file, ContestFolder& contest, Diagnostics& diagnostics);

void read_listed_problems(const Yaml& file, ContestFolder& contest, Diagnostics& diagnostics);

/// What the lists of teams leave for the accounts to know.
struct TeamSources {
    /// The files that list teams, for messages; empty if the accounts alone make them.
    std::string files{};
    /// If not, a team that seems to be missing may only be unreadable.
    bool is_whole = true;
    /// For the teams of the roster, by their ids.
    std::map<std::string, std::string> usernames{};
};

/// With their groups and organizations.
TeamSources read_listed_teams(ContestFolder& contest, Diagnostics& diagnostics);
void read_roster_teams(const std::filesystem::path& path, ContestFolder& contest, TeamSources& sources,
                       Diagnostics& diagnostics);

/// Also adds a team for each account that lacks one, and an account for each team that does.
void read_listed_accounts(const Yaml& file, const TeamSources& sources, ContestFolder& contest,
                          Diagnostics& diagnostics);

}  // namespace grader::contest
