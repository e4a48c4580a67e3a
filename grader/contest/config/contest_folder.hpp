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
    /// The package is a folder or an archive that exists.
    std::filesystem::path package{};
    /// Each of these limits, if it is set, replaces the package's own limit.
    std::optional<Duration> time_limit{};
    std::optional<Bytes> memory_limit{};
    std::optional<Bytes> output_limit{};
    std::optional<Bytes> code_limit{};
};

struct ListedAccount {
    Account account;
    /// The password is empty if the account has none yet.
    std::string password{};
    /// The entry is the account's index in the accounts file, counted from 0. It is unset for an account that
    /// was made up for a team that has none in the file.
    std::optional<std::size_t> entry{};
};

/// A ContestFolder holds what a contest's folder says. Every id is valid and unique in its list, every id
/// that a record refers to exists, and all text is valid UTF-8.
struct ContestFolder {
    std::filesystem::path path;
    ContestSettings settings{};
    /// Only the schedule's start, duration and freeze duration are set.
    Schedule schedule{};
    /// This flag is set by "start_time: now".
    bool starts_when_served = false;
    /// The problems are in the contest's order, and their `ordinal` counts from 1.
    std::vector<ListedProblem> problems{};
    std::vector<TeamGroup> groups{};
    std::vector<Organization> organizations{};
    std::vector<Team> teams{};
    /// Each team has at least one account.
    std::vector<ListedAccount> accounts{};
    /// The key `languages` stands at this file and line. The language codes are not checked here, so the
    /// caller needs the place to report an unknown code.
    Diagnostic place_of_languages{};
    MedalCounts medals = default_medals;
    /// These teams came from roster.csv, so their ids may be student numbers.
    std::set<std::string> roster_team_ids{};
};

/// Reads and checks a contest's folder. Throws one InputError that lists every fault. If there is no fault,
/// any warnings are added to `diagnostics`.
ContestFolder read_contest_folder(const std::filesystem::path& path, Diagnostics& diagnostics);

}  // namespace grader::contest
