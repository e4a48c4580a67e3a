// This file turns a board into a graph of patches. A patch is a maximal connected area of one colour, which a
// move floods whole or not at all.
#pragma once

#include <cstddef>
#include <vector>

#include "board.hpp"

namespace floodbig {

struct Patch {
    int colour = 0;
    /// Holds the index of each neighbouring patch once.
    std::vector<std::size_t> neighbours;
};

/// Patch 0 holds the top-left cell.
using PatchGraph = std::vector<Patch>;

PatchGraph patch_graph_of(const Board& board);

}  // namespace floodbig
