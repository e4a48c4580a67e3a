#include "patches.hpp"

namespace floodit {
namespace {

/// Returns `cells` together with every cell that shares a side with one of them.
Cells widen(Cells cells) {
    constexpr Cells first_column = 0x0101010101010101;
    return cells | cells << max_side | cells >> max_side | (cells << 1 & ~first_column) |
           (cells & ~first_column) >> 1;
}

Cells connected_part(Cells seed, Cells within) {
    for (Cells previous = 0; seed != previous;) {
        previous = seed;
        seed = widen(seed) & within;
    }
    return seed;
}

}  // namespace

PatchGraph::PatchGraph(const Board& board) {
    std::array<Cells, 64> cells_of{};
    std::size_t count = 0;
    Patches corner = 0;
    for (std::size_t colour = 0; colour < colour_count; ++colour) {
        for (Cells rest = board.of_colour[colour]; rest != 0; ++count) {
            const Patches patch = Patches{1} << count;
            cells_of[count] = connected_part(rest & -rest, rest);
            rest &= ~cells_of[count];
            of_colour_[colour] |= patch;
            start_.outside |= patch;
            if ((cells_of[count] & 1) != 0) corner = patch;
        }
    }
    for (std::size_t patch = 0; patch < count; ++patch) {
        const Cells around = widen(cells_of[patch]);
        for (std::size_t other = 0; other < count; ++other) {
            if ((around & cells_of[other]) != 0) neighbours_[patch] |= Patches{1} << other;
        }
    }
    start_ = absorb(start_, corner);
}

}  // namespace floodit
