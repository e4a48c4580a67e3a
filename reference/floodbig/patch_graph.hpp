// A board as a graph of patches: the connected areas of one colour, which a move takes whole or not at all.
#pragma once

#include <cstddef>
#include <vector>

#include "board.hpp"

namespace floodbig {

struct Patch {
    int colour = 0;
    /// Indices into the graph, each once.
    std::vector<std::size_t> neighbours;
};

/// Patch 0 holds the top-left cell.
using PatchGraph = std::vector<Patch>;

PatchGraph patch_graph_of(const Board& board);

}  // namespace floodbig
