// This file ranks the participants of a series of contests.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/rational.hpp"
#include "contest/rules/scoreboard.hpp"

namespace grader::site {

struct SeriesResult {
    /// Results with the same key are one participant's.
    std::string key;
    std::string name;
    /// A solved problem is worth 100 points under ICPC rules.
    Rational points{};
    contest::Milliseconds penalty{};
};

struct SeriesRow {
    std::string name;
    std::size_t rank = 0;
    Rational points{};
    contest::Milliseconds penalty{};
    /// For each contest, this is the participant's result, if they took part.
    std::vector<std::optional<SeriesResult>> results{};
    std::vector<bool> counts{};
};

/// Returns the results of the teams that submitted. A team of the site is known by its id, and a contest's
/// own team by its name.
std::vector<SeriesResult> series_results_of(const contest::ContestState& state,
                                            const contest::Scoreboard& scoreboard);

/// Ranks by the sum of each participant's `best` results, and then by their penalty. With 0, all results
/// count.
std::vector<SeriesRow> rank_series(const std::vector<std::vector<SeriesResult>>& contests, std::size_t best);

}  // namespace grader::site
