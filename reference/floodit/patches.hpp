// The board as a graph. A patch is a largest connected area of one colour, which a move takes whole or not
// at all.
#pragma once

#include <array>
#include <bit>

#include "board.hpp"

namespace floodit {

/// A set of patches, one bit each.
using Patches = std::uint64_t;

/// A state of the game.
struct Position {
    /// The patches that the region has not taken yet.
    Patches outside = 0;
    /// Those of them that touch the region.
    Patches frontier = 0;
};

class PatchGraph {
public:
    explicit PatchGraph(const Board& board);

    Position start() const { return start_; }
    Patches of_colour(std::size_t colour) const { return of_colour_[colour]; }

    /// The position once the region has taken these patches.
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
