#include "solver.hpp"

#include <algorithm>
#include <bitset>

#include "patch_graph.hpp"

namespace floodbig {
namespace {

constexpr std::size_t beam_width = 40;
/// Each remaining colour adds to a position's cost, because it takes a move however near its patches are.
constexpr std::size_t cost_per_colour = 20;

using PatchSet = std::bitset<max_side * max_side>;

struct Position {
    /// These are the patches of the flooded region and of its border.
    PatchSet reached;
    /// These are the patches that touch the flooded region.
    std::vector<std::size_t> border;
    std::string moves;
    /// The cost is zero exactly when the board is one colour.
    std::size_t cost = 0;
};

/// Marks the neighbours of `patch` as reached, and appends the newly reached ones to `found`.
void reach_around(const Patch& patch, PatchSet& reached, std::vector<std::size_t>& found) {
    for (const std::size_t neighbour : patch.neighbours) {
        if (reached[neighbour]) continue;
        reached[neighbour] = true;
        found.push_back(neighbour);
    }
}

/// Sums the squared distances of the patches from the flooded region, by breadth-first search, and adds the
/// cost of the remaining colours.
std::size_t cost_of(const PatchGraph& graph, const Position& position) {
    PatchSet reached = position.reached;
    std::vector<std::size_t> queue = position.border;
    queue.reserve(graph.size());
    std::bitset<colour_count> colours_left;
    std::size_t cost = 0;
    for (std::size_t next = 0, distance = 1; next < queue.size(); ++distance) {
        for (const std::size_t layer_end = queue.size(); next < layer_end; ++next) {
            const Patch& patch = graph[queue[next]];
            cost += distance * distance;
            colours_left.set(static_cast<std::size_t>(patch.colour));
            reach_around(patch, reached, queue);
        }
    }
    return cost + cost_per_colour * colours_left.count();
}

/// Returns the position after playing `colour`, or nothing if that move would not grow the flooded region.
std::optional<Position> after_move(const PatchGraph& graph, const Position& before, int colour) {
    const auto is_taken = [&](std::size_t patch) { return graph[patch].colour == colour; };
    if (std::ranges::none_of(before.border, is_taken)) return std::nullopt;

    Position after = before;
    after.moves += static_cast<char>('0' + colour);
    std::erase_if(after.border, is_taken);
    for (const std::size_t patch : before.border) {
        if (is_taken(patch)) reach_around(graph[patch], after.reached, after.border);
    }
    after.cost = cost_of(graph, after);
    return after;
}

/// Returns the best positions that one more move reaches, with the cheapest first.
std::vector<Position> next_beam(const PatchGraph& graph, const std::vector<Position>& beam) {
    std::vector<Position> next;
    for (const Position& position : beam) {
        for (int colour = 0; colour < colour_count; ++colour) {
            if (auto after = after_move(graph, position, colour)) next.push_back(std::move(*after));
        }
    }
    // A stable sort breaks ties in the same way in every standard library. Positions of equal cost are mostly
    // one position that was reached by moves in different orders, so only the first is kept.
    std::ranges::stable_sort(next, {}, &Position::cost);
    next.erase(std::ranges::unique(next, {}, &Position::cost).begin(), next.end());
    if (next.size() > beam_width) next.resize(beam_width);
    return next;
}

}  // namespace

std::string solve(const Board& board) {
    const PatchGraph graph = patch_graph_of(board);
    Position start;
    start.reached[0] = true;
    reach_around(graph[0], start.reached, start.border);

    std::vector beam{start};
    while (!beam.front().border.empty()) beam = next_beam(graph, beam);
    return beam.front().moves;
}

}  // namespace floodbig
