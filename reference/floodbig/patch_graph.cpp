#include "patch_graph.hpp"

#include <algorithm>

namespace floodbig {
namespace {

template <typename Visit>
void for_each_neighbour(const Board& board, std::size_t cell, Visit visit) {
    if (cell >= board.side) visit(cell - board.side);
    if (cell + board.side < board.colours.size()) visit(cell + board.side);
    if (cell % board.side > 0) visit(cell - 1);
    if (cell % board.side + 1 < board.side) visit(cell + 1);
}

void connect(PatchGraph& graph, std::size_t a, std::size_t b) {
    if (a == b || std::ranges::count(graph[a].neighbours, b) > 0) return;
    graph[a].neighbours.push_back(b);
    graph[b].neighbours.push_back(a);
}

}  // namespace

PatchGraph patch_graph_of(const Board& board) {
    PatchGraph graph;
    std::vector<std::optional<std::size_t>> patch_of(board.colours.size());
    for (std::size_t first = 0; first < patch_of.size(); ++first) {
        if (patch_of[first]) continue;
        const std::size_t patch = graph.size();
        graph.push_back({.colour = board.colours[first], .neighbours = {}});
        patch_of[first] = patch;
        for (std::vector pending{first}; !pending.empty();) {
            const std::size_t cell = pending.back();
            pending.pop_back();
            for_each_neighbour(board, cell, [&](std::size_t beside) {
                if (patch_of[beside]) {
                    connect(graph, patch, *patch_of[beside]);
                } else if (board.colours[beside] == board.colours[first]) {
                    patch_of[beside] = patch;
                    pending.push_back(beside);
                }
            });
        }
    }
    return graph;
}

}  // namespace floodbig
