// This file reads a contest's folder, which has the layout of an ICPC contest package. It opens no problem
// package, and knows nothing of a running contest.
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
    /// The path of an existing folder or archive.
    std::filesystem::path package{};
    /// These limits replace the package's own limits.
    std::optional<Duration> time_limit{};
    std::optional<Bytes> memory_limit{};
    std::optional<Bytes> output_limit{};
    std::optional<Bytes> code_limit{};
};

struct ListedAccount {
    Account account;
    /// The password is empty if the account has none yet.
    std::string password{};
    /// The account's index in the accounts file. It is unset for an account that was generated for a team
    /// without one.
    std::optional<std::size_t> entry{};
};

/// A contest in a site may have no problems yet, and may use the site's accounts. A site's own accounts and
/// its practice archive are kept as a contest too.
enum class ContestPlace { alone, in_site, site_itself };

/// Every id is valid and unique in its list, every reference can be resolved, and all text is valid UTF-8.
struct ContestFolder {
    std::filesystem::path path;
    ContestSettings settings{};
    /// Only the schedule's start and its two durations are set.
    Schedule schedule{};
    /// This is true for "start_time: now". The contest then starts when the server first imports this
    /// setting. A restart of the server does not move the start.
    bool starts_when_served = false;
    /// The problems are in order, and `ordinal` counts them from 1.
    std::vector<ListedProblem> problems{};
    std::vector<TeamGroup> groups{};
    std::vector<Organization> organizations{};
    std::vector<Team> teams{};
    /// Each team has at least one account.
    std::vector<ListedAccount> accounts{};
    /// The position of the key `languages`, so that code which knows the available languages can report an
    /// unknown language there.
    Diagnostic place_of_languages{};
    MedalCounts medals = default_medals;
    /// The ids of the teams that roster.csv gave, which may be student numbers.
    std::set<std::string> roster_team_ids{};
    ContestPlace place = ContestPlace::alone;
};

/// Throws InputError with every fault that it finds. If there are only warnings, it adds them to
/// `diagnostics`.
ContestFolder read_contest_folder(const std::filesystem::path& path, Diagnostics& diagnostics,
                                  ContestPlace place = ContestPlace::alone);

}  // namespace grader::contest
