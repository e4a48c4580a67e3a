// This file decides which ranks win medals.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "contest/rules/scoreboard.hpp"
#include "contest/rules/state.hpp"

namespace grader::contest {

inline constexpr std::array<std::string_view, 3> medal_names = {"gold", "silver", "bronze"};

/// The number of ranks that win each medal, in the order of medal_names.
using MedalCounts = std::array<std::size_t, medal_names.size()>;

/// These are the numbers that the ICPC Resolver uses for a contest that names no awards.
inline constexpr MedalCounts default_medals = {4, 4, 4};

/// Returns an index into medal_names, or nothing if the rank wins no medal. Teams that share a rank share its
/// medal.
std::optional<std::size_t> medal_of_rank(const MedalCounts& counts, std::size_t rank);

/// Returns the medal of a row, as an index into medal_names. A team that has scored nothing wins no medal.
std::optional<std::size_t> medal_of(const MedalCounts& counts, const ScoreRow& row);

/// Only the contest's folder sets the counts, so the state stores them as an Import.
Import medals_record(const MedalCounts& counts);
MedalCounts medals_of(const ContestState& state);

}  // namespace grader::contest
