// A contest's folder has the ICPC contest package layout. This covers reading it, starting a new one, and
// making its passwords. It opens no problem package, and knows nothing of a running contest.
#pragma once

#include <filesystem>
#include <set>

#include "base/base.hpp"
#include "base/units.hpp"
#include "contest/rules/contest.hpp"
#include "contest/rules/medals.hpp"

namespace grader::contest {

struct ListedProblem {
    ContestProblem problem;
    /// A folder or an archive, which exists.
    std::filesystem::path package{};
    /// In place of the package's own.
    std::optional<Duration> time_limit{};
    std::optional<Bytes> memory_limit{};
    std::optional<Bytes> output_limit{};
    std::optional<Bytes> code_limit{};
};

struct ListedAccount {
    Account account;
    /// Empty if it has none yet.
    std::string password{};
    /// Its place in the file of accounts, from 0. Unset for the one that a team gets when none is listed.
    std::optional<std::size_t> entry{};
};

/// Every id is valid and unique in its list, every reference leads somewhere, and all text is valid UTF-8.
struct ContestFolder {
    std::filesystem::path path;
    ContestSettings settings{};
    /// Only its start and its two durations are set.
    Schedule schedule{};
    /// For "start_time: now".
    bool starts_when_served = false;
    /// In their order, which `ordinal` counts from 1.
    std::vector<ListedProblem> problems{};
    std::vector<TeamGroup> groups{};
    std::vector<Organization> organizations{};
    std::vector<Team> teams{};
    /// Each team has at least one.
    std::vector<ListedAccount> accounts{};
    /// Where `languages` stands, for whoever knows the recipes and finds a code wrong.
    Diagnostic place_of_languages{};
    MedalCounts medals = default_medals;
    /// The ids of the teams that roster.csv gave, which may be student numbers.
    std::set<std::string> roster_team_ids{};
};

/// Throws InputError with all that is wrong, and else adds any warnings to `diagnostics`.
ContestFolder read_contest_folder(const std::filesystem::path& path, Diagnostics& diagnostics);

}  // namespace grader::contest
