#include "solver.hpp"

#include <algorithm>
#include <vector>

#include "patches.hpp"

namespace floodit {
namespace {

/// Remembers, for recent positions, a number of moves that was not enough.
class FailureTable {
public:
    bool has_failed(Position position, int moves) const {
        const Entry& entry = entries_[slot(position)];
        return entry.outside == position.outside && entry.moves >= moves;
    }

    void record(Position position, int moves) { entries_[slot(position)] = {position.outside, moves}; }

private:
    struct Entry {
        Patches outside = 0;
        int moves = 0;
    };

    static constexpr int index_bits = 11;

    static std::size_t slot(Position position) {
        constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
        return position.outside * golden_ratio >> (64 - index_bits);
    }

    std::vector<Entry> entries_ = std::vector<Entry>(1 << index_bits);
};

class FloodSearch {
public:
    explicit FloodSearch(const Board& board) : graph_(board) {}

    std::string shortest() {
        int moves = 0;
        while (!wins(graph_.start(), moves, 0)) ++moves;
        return {moves_from_last_.rbegin(), moves_from_last_.rend()};
    }

private:
    /// Returns whether `moves` moves can finish the game.
    ///
    /// `refuted` holds the frontier patches that the search already flooded from an earlier position on this
    /// path, without winning. A move that floods only such patches cannot win either, because playing it at
    /// that earlier position would have been at least as good.
    bool wins(Position position, int moves, Patches refuted) {
        if (position.outside == 0) return true;
        if (failures_.has_failed(position, moves) || !wins_relaxed(position, moves, refuted)) return false;

        const Patches finishing = finishing_patches(position);
        const Patches choices = finishing != 0 ? finishing : position.frontier;
        for (std::size_t colour = 0; colour < colour_count; ++colour) {
            const Patches taken = choices & graph_.of_colour(colour);
            if ((taken & ~refuted) == 0) continue;
            if (wins(graph_.absorb(position, taken), moves - 1, refuted)) {
                moves_from_last_ += static_cast<char>('0' + colour);
                return true;
            }
            if (finishing != 0) break;
            refuted |= taken;
        }
        failures_.record(position, moves);
        return false;
    }

    /// Returns whether `moves` moves can finish a relaxed game, which gives the search its lower bound. A
    /// relaxed move finishes a colour if it can, and otherwise plays all the colours that are not refuted at
    /// once.
    bool wins_relaxed(Position position, int moves, Patches refuted) const {
        // Each colour needs a move to finish it, so only the other moves need counting.
        int spare_moves = moves - colours_left(position);
        while (spare_moves >= 0 && position.outside != 0) {
            Patches taken = finishing_patches(position);
            if (taken == 0) {
                if (--spare_moves < 0) break;
                taken = position.frontier & colours_among(position.frontier & ~refuted);
            }
            position = graph_.absorb(position, taken);
        }
        return spare_moves >= 0;
    }

    /// Returns the remaining patches of each colour that lies wholly on the frontier.
    Patches finishing_patches(Position position) const {
        return position.frontier & ~colours_among(position.outside & ~position.frontier);
    }

    /// Returns every patch that has the same colour as some patch in `patches`.
    Patches colours_among(Patches patches) const {
        Patches alike = 0;
#pragma GCC unroll 6
        for (std::size_t colour = 0; colour < colour_count; ++colour) {
            alike |= (patches & graph_.of_colour(colour)) != 0 ? graph_.of_colour(colour) : 0;
        }
        return alike;
    }

    int colours_left(Position position) const {
        int count = 0;
#pragma GCC unroll 6
        for (std::size_t colour = 0; colour < colour_count; ++colour) {
            count += (position.outside & graph_.of_colour(colour)) != 0 ? 1 : 0;
        }
        return count;
    }

    PatchGraph graph_;
    FailureTable failures_;
    std::string moves_from_last_;
};

}  // namespace

std::string solve(const Board& board) {
    return FloodSearch(board).shortest();
}

}  // namespace floodit
