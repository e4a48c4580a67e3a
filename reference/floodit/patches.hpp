// This file turns a board into a graph of patches. A patch is a maximal connected area of one colour, which a
// move floods whole or not at all.
#pragma once

#include <array>

#include "board.hpp"

namespace floodit {

/// A set of patches, with one bit for each.
using Patches = std::uint64_t;

struct Position {
    /// These are the patches that are not flooded yet.
    Patches outside = 0;
    /// These are the patches in `outside` that touch the flooded region.
    Patches frontier = 0;
};

class PatchGraph {
public:
    explicit PatchGraph(const Board& board);

    Position start() const { return start_; }
    Patches of_colour(std::size_t colour) const { return of_colour_[colour]; }

    /// Returns the position after the patches in `taken` are flooded.
    Position absorb(Position position, Patches taken) const {
        position.outside &= ~taken;
#pragma GCC unroll 8
        for (std::size_t byte = 0; byte < sizeof taken; ++byte)
            position.frontier |= neighbours_[byte][taken >> 8 * byte & 0xFF];
        position.frontier &= position.outside;
        return position;
    }

private:
    std::array<Patches, colour_count> of_colour_{};
    /// For each byte of a set of patches, and each value of that byte, this holds the patches that touch
    /// them. A loop over single patches would take longer, because the processor cannot predict its length.
    std::array<std::array<Patches, 256>, sizeof(Patches)> neighbours_;
    Position start_;
};

}  // namespace floodit
