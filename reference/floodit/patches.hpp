// This file turns a board into a graph of patches. A patch is a maximal connected area of one colour, which a
// move floods whole or not at all.
#pragma once

#include <array>
#include <bit>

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
        for (; taken != 0; taken &= taken - 1) {
            position.frontier |= neighbours_[static_cast<std::size_t>(std::countr_zero(taken))];
        }
        position.frontier &= position.outside;
        return position;
    }

private:
    std::array<Patches, colour_count> of_colour_{};
    std::array<Patches, 64> neighbours_{};
    Position start_;
};

}  // namespace floodit
