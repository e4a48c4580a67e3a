// This file finds the sequences of tokens that two documents have in common.
#pragma once

#include "course/similarity/token_stream.hpp"

namespace grader::course {

/// A tile is a sequence of equal symbols in two documents. It starts at the tokens `first` and `second`.
struct Tile {
    std::size_t first = 0;
    std::size_t second = 0;
    std::size_t length = 0;

    bool operator==(const Tile&) const = default;
};

/// Covers both documents with tiles that do not overlap, and takes the longest tiles first. The result is in
/// the order of the first document. Each tile is at least a gram long, and stays within one file. The running
/// time is nearly linear for any input.
std::vector<Tile> tiles_of(const std::vector<NormalToken>& first, const std::vector<NormalToken>& second);

}  // namespace grader::course
