#include "patches.hpp"

#include <bit>

namespace floodit {
namespace {

constexpr Cells first_column = 0x0101010101010101;

/// Returns `cells` together with every cell that shares a side with one of them.
Cells widen(Cells cells) {
    return cells | cells << max_side | cells >> max_side | (cells << 1 & ~first_column) |
           (cells & ~first_column) >> 1;
}

Cells connected_part(Cells seed, Cells within) {
    for (Cells previous = 0; seed != previous;) {
        previous = seed;
        seed = widen(widen(seed) & within) & within;
    }
    return seed;
}

std::size_t first_of(Cells cells) {
    return static_cast<std::size_t>(std::countr_zero(cells));
}

/// Returns the patches that touch each patch, given the patch of each cell of the board.
std::array<Patches, 64> neighbours_of_patches(const std::array<std::size_t, 64>& patch_of, Cells board) {
    std::array<Patches, 64> neighbours{};
    const auto join_with_earlier = [&](Cells cells, std::size_t distance) {
        for (; cells != 0; cells &= cells - 1) {
            const std::size_t patch = patch_of[first_of(cells)];
            const std::size_t other = patch_of[first_of(cells) - distance];
            neighbours[patch] |= Patches{1} << other;
            neighbours[other] |= Patches{1} << patch;
        }
    };
    join_with_earlier(board & ~first_column, 1);
    join_with_earlier(board & board << max_side, max_side);
    return neighbours;
}

}  // namespace

PatchGraph::PatchGraph(const Board& board) {
    std::array<std::size_t, 64> patch_of{};
    std::size_t count = 0;
    Cells all = 0;
    for (std::size_t colour = 0; colour < colour_count; ++colour) {
        all |= board.of_colour[colour];
        for (Cells rest = board.of_colour[colour]; rest != 0; ++count) {
            Cells cells = connected_part(rest & -rest, rest);
            rest &= ~cells;
            for (; cells != 0; cells &= cells - 1) patch_of[first_of(cells)] = count;
            of_colour_[colour] |= Patches{1} << count;
        }
        start_.outside |= of_colour_[colour];
    }
    const std::array<Patches, 64> neighbours = neighbours_of_patches(patch_of, all);
    for (std::size_t byte = 0; byte < neighbours_.size(); ++byte) {
        auto& table = neighbours_[byte];
        table[0] = 0;
#pragma GCC unroll 8
        for (std::size_t bit = 0; bit < 8; ++bit) {
            const std::size_t value = std::size_t{1} << bit;
            for (std::size_t lower = 0; lower < value; ++lower)
                table[value + lower] = table[lower] | neighbours[8 * byte + bit];
        }
    }
    start_ = absorb(start_, Patches{1} << patch_of[0]);
}

}  // namespace floodit
