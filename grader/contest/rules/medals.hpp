// This file decides which ranks win medals.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "contest/rules/state.hpp"

namespace grader::contest {

inline constexpr std::array<std::string_view, 3> medal_names = {"gold", "silver", "bronze"};

/// MedalCounts says how many ranks win each medal, in the order of medal_names.
using MedalCounts = std::array<std::size_t, medal_names.size()>;

/// The ICPC Resolver uses these counts for a contest that names no awards.
inline constexpr MedalCounts default_medals = {4, 4, 4};

/// Returns the index in medal_names of the medal that `rank` wins, or nothing if it wins none. Teams that
/// share a rank get the same medal.
std::optional<std::size_t> medal_of_rank(const MedalCounts& counts, std::size_t rank);

/// Returns the record that stores the counts. The record is an Import, because only the contest's folder can
/// set the counts.
Import medals_record(const MedalCounts& counts);
/// Returns the counts that medals_record() stored, or default_medals if there is no such record.
MedalCounts medals_of(const ContestState& state);

}  // namespace grader::contest
