// Which ranks win medals.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "contest/rules/state.hpp"

namespace grader::contest {

inline constexpr std::array<std::string_view, 3> medal_names = {"gold", "silver", "bronze"};

/// How many ranks win each of medal_names.
using MedalCounts = std::array<std::size_t, medal_names.size()>;

/// What the ICPC Resolver gives in a contest that names no awards.
inline constexpr MedalCounts default_medals = {4, 4, 4};

/// An index into medal_names. Teams that share a rank share its medal.
std::optional<std::size_t> medal_of_rank(const MedalCounts& counts, std::size_t rank);

/// Only the contest's folder sets the counts, so the state keeps them as what the folder last said.
Import medals_record(const MedalCounts& counts);
MedalCounts medals_of(const ContestState& state);

}  // namespace grader::contest
