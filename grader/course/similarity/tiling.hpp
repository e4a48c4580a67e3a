#pragma once

#include "course/similarity/token_stream.hpp"

namespace grader::course {

/// The same symbols in a row in two works, from these tokens on.
struct Tile {
    std::size_t first = 0;
    std::size_t second = 0;
    std::size_t length = 0;

    bool operator==(const Tile&) const = default;
};

/// Covers both works with tiles that do not overlap, taking the longest first. They come in the order of the
/// first work. Each is at least a gram long and within one file. The time is near linear for any tokens.
std::vector<Tile> tiles_of(const std::vector<NormalToken>& first, const std::vector<NormalToken>& second);

}  // namespace grader::course
