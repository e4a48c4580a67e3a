#include "solver.hpp"

#include <algorithm>
#include <bit>

#include "patches.hpp"

namespace floodit {
namespace {

/// Each colour needs one move that finishes it, so the search counts only the other moves, the spare ones.
class FloodSearch {
public:
    explicit FloodSearch(const Board& board) : graph_(board) {}

    std::string shortest() {
        int spare_moves = 0;
        while (!wins(graph_.start(), spare_moves, 0)) ++spare_moves;
        return {moves_from_last_.rbegin(), moves_from_last_.rend()};
    }

private:
    /// Returns whether the game can be finished with this many spare moves.
    ///
    /// `refuted` holds the frontier patches that the search already flooded from an earlier position on this
    /// path, without winning. A move that floods only such patches cannot win either, because playing it at
    /// that earlier position would have been at least as good.
    bool wins(Position position, int spare_moves, Patches refuted) {
        if (position.outside == 0) return true;
        if (const Patches finishing = finishing_patches(position); finishing != 0)
            return wins(graph_.absorb(position, finishing), spare_moves, refuted) && note_moves(finishing);
        if (!wins_relaxed(position, spare_moves, refuted)) return false;

        for (auto ranks = rank_moves(position, refuted); true;) {
            const unsigned best = std::ranges::max(ranks);
            if (best == 0) return false;
            const std::size_t colour = best % rank_step;
            ranks[colour] = 0;
            const Patches taken = position.frontier & graph_.of_colour(colour);
            if (wins(graph_.absorb(position, taken), spare_moves - 1, refuted)) return note_moves(taken);
            refuted |= taken;
        }
    }

    /// A move that brings more patches to the frontier is tried earlier. A rank is 0 for a move that cannot
    /// win, and otherwise leaves the move's colour as its remainder by `rank_step`.
    std::array<unsigned, colour_count> rank_moves(Position position, Patches refuted) const {
        std::array<unsigned, colour_count> ranks{};
        for (unsigned colour = 0; colour < colour_count; ++colour) {
            const Patches taken = position.frontier & graph_.of_colour(colour);
            const auto gain = static_cast<unsigned>(
                std::popcount(graph_.absorb(position, taken).frontier & ~position.frontier));
            ranks[colour] = (taken & ~refuted) != 0 ? (gain + 1) * rank_step + colour : 0;
        }
        return ranks;
    }

    /// Returns whether a relaxed game can be finished, which gives the search its lower bound. A relaxed move
    /// finishes the colours that it can, and otherwise plays all colours at once. No colour can be finished
    /// in `position`, so the first move is a spare one, and it leaves out the colours that are refuted.
    bool wins_relaxed(Position position, int spare_moves, Patches refuted) const {
        if (--spare_moves < 0) return false;
        position = graph_.absorb(position, position.frontier & colours_among(position.frontier & ~refuted));
        while (position.outside != position.frontier) {
            // This loop has no branch on `is_spare`, which the processor could not predict.
            const Patches finishing = finishing_patches(position);
            const bool is_spare = finishing == 0;
            spare_moves -= is_spare ? 1 : 0;
            if (spare_moves < 0) return false;
            position = graph_.absorb(position, finishing | (position.frontier & -Patches{is_spare}));
        }
        return true;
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

    /// Notes the colours of `taken` as moves of the winning game, and returns true.
    bool note_moves(Patches taken) {
        for (std::size_t colour = 0; colour < colour_count; ++colour) {
            if ((taken & graph_.of_colour(colour)) != 0) moves_from_last_ += static_cast<char>('0' + colour);
        }
        return true;
    }

    static constexpr unsigned rank_step = 8;

    PatchGraph graph_;
    std::string moves_from_last_;
};

}  // namespace

std::string solve(const Board& board) {
    return FloodSearch(board).shortest();
}

}  // namespace floodit
