#include <algorithm>
#include <map>
#include <numeric>

#include "authoring/stress/labels.hpp"
#include "authoring/stress/reductions.hpp"

namespace grader::authoring {
namespace {

struct EdgeList {
    TokenPlace vertex_count;
    /// A tree has no edge count.
    std::optional<TokenPlace> edge_count;
    std::size_t vertices = 0;
    std::size_t first_line = 0;
    std::vector<std::pair<std::size_t, std::size_t>> edges{};
    /// Holds the edges' ends, and any number outside the edges that may be a vertex.
    Labels labels{};
    /// Lists the lines that have a token or a character for each vertex.
    std::vector<std::size_t> lists{};
};

bool read_edges(const InputText& text, std::size_t count, EdgeList& graph) {
    if (count == 0 || count > text.size() - graph.first_line) return false;
    std::vector<TokenPlace> ends;
    std::int64_t least = INT64_MAX;
    std::int64_t most = 0;
    for (std::size_t line = graph.first_line; line < graph.first_line + count; ++line) {
        if (text.lines[line].width() != text.lines[graph.first_line].width()) return false;
        for (const TokenPlace place : {TokenPlace{line, 0}, TokenPlace{line, 1}}) {
            const std::int64_t label = text.number(place).value_or(-1);
            least = std::min(least, label);
            most = std::max(most, label);
            ends.push_back(place);
        }
    }
    const std::int64_t base = std::min<std::int64_t>(least, 1);
    if (base < 0 || most - base >= static_cast<std::int64_t>(graph.vertices)) return false;
    const auto vertex_at = [&](std::size_t end) {
        return static_cast<std::size_t>(*text.number(ends[end]) - base);
    };
    for (std::size_t end = 0; end < ends.size(); end += 2)
        graph.edges.emplace_back(vertex_at(end), vertex_at(end + 1));

    const std::size_t header = graph.vertex_count.line;
    for (std::size_t line = header + 1; line < text.end_of_dataset(header); ++line) {
        const std::vector<std::string>& tokens = text.lines[line].tokens;
        const bool fits =
            tokens.size() == graph.vertices || (tokens.size() == 1 && tokens[0].size() == graph.vertices);
        if (fits && (line < graph.first_line || (line >= graph.first_line + count && graph.vertices > 4)))
            graph.lists.push_back(line);
    }
    graph.labels = Labels::find(text, header, graph.vertices);
    std::erase_if(graph.labels.places, [&](TokenPlace place) {
        return graph.labels.base != base || place.line < graph.first_line + count ||
               std::ranges::count(graph.lists, place.line) > 0;
    });
    graph.labels.base = base;
    graph.labels.places.insert(graph.labels.places.end(), ends.begin(), ends.end());
    return true;
}

InputText without_parts(InputText text, const EdgeList& graph, const Dropped& vertices, const Dropped& edges,
                        const std::vector<std::size_t>& successors) {
    graph.labels.renumber(text, successors);
    text.set(graph.vertex_count, std::ranges::count(vertices, false));
    if (graph.edge_count) text.set(*graph.edge_count, std::ranges::count(edges, false));
    for (const std::size_t list : graph.lists) {
        std::vector<std::string>& tokens = text.lines[list].tokens;
        if (tokens.size() == graph.vertices) {
            drop_entries(tokens, 0, vertices);
        } else {
            drop_entries(tokens[0], 0, vertices);
        }
    }
    drop_entries(text.lines, graph.first_line, edges);
    return text;
}

InputText without_vertices(const InputText& text, const EdgeList& graph, const Dropped& vertices) {
    Dropped edges;
    for (const auto& [from, to] : graph.edges) edges.push_back(vertices[from] || vertices[to]);
    return without_parts(text, graph, vertices, edges, places_without(vertices));
}

/// Contracts the dropped edges, so that a tree stays a tree and a connected graph stays connected.
InputText with_edges_contracted(const InputText& text, const EdgeList& graph, Dropped edges) {
    std::vector<std::size_t> leaders(graph.vertices);
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leader_of = [&](std::size_t vertex) {
        while (leaders[vertex] != vertex) vertex = leaders[vertex] = leaders[leaders[vertex]];
        return vertex;
    };
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
        const std::size_t from = leader_of(graph.edges[edge].first);
        const std::size_t to = leader_of(graph.edges[edge].second);
        if (edges[edge]) leaders[std::max(from, to)] = std::min(from, to);
    }
    // Self-loops and parallel edges that the contraction creates are dropped too. Those that the graph had
    // before stay.
    std::map<std::pair<std::size_t, std::size_t>, std::pair<std::size_t, std::size_t>> first_between;
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
        const std::pair<std::size_t, std::size_t> before =
            std::minmax(graph.edges[edge].first, graph.edges[edge].second);
        const std::pair<std::size_t, std::size_t> after =
            std::minmax({leader_of(before.first), leader_of(before.second)});
        const bool is_new_loop = after.first == after.second && before.first != before.second;
        if (is_new_loop || first_between.emplace(after, before).first->second != before) edges[edge] = true;
    }
    Dropped vertices(graph.vertices);
    for (std::size_t vertex = 0; vertex < graph.vertices; ++vertex)
        vertices[vertex] = leader_of(vertex) != vertex;
    std::vector<std::size_t> successors = places_without(vertices);
    for (std::size_t vertex = 0; vertex < graph.vertices; ++vertex)
        successors[vertex] = successors[leader_of(vertex)];
    return without_parts(text, graph, vertices, edges, successors);
}

}  // namespace

std::vector<Reduction> graph_reductions(const InputText& text, std::size_t header) {
    constexpr std::int64_t max_vertices = 10'000'000;
    const std::int64_t vertices = text.number({header, 0}).value_or(0);
    std::vector<Reduction> reductions;
    if (vertices < 2 || vertices > max_vertices) return reductions;
    for (const std::size_t start : list_starts(text, header)) {
        std::vector<std::optional<TokenPlace>> edge_counts = {TokenPlace{header, 1}, std::nullopt};
        if (start > header + 1 && text.lines[start - 1].width() == 1)
            edge_counts.emplace_back(TokenPlace{start - 1, 0});
        for (const std::optional<TokenPlace>& edge_count : edge_counts) {
            EdgeList graph{{header, 0}, edge_count, static_cast<std::size_t>(vertices), start};
            if (!read_edges(text,
                            static_cast<std::size_t>(edge_count ? text.number(*edge_count).value_or(0)
                                                                : vertices - 1),
                            graph))
                continue;
            const std::size_t edges = graph.edges.size();
            // Only lines of at most three tokens are evidently edges, because a grid of small numbers could
            // pass for edges too.
            const bool is_evident =
                text.lines[start].width() <= 3 && edges > 3 && start + edges == text.end_of_dataset(header);
            reductions.push_back({edges,
                                  [&text, graph](const Dropped& dropped) {
                                      return with_edges_contracted(text, graph, dropped);
                                  },
                                  is_evident, start, edges});
            reductions.push_back(
                {graph.vertices,
                 [&text, graph](const Dropped& dropped) { return without_vertices(text, graph, dropped); },
                 is_evident && edge_count, start, edges});
        }
    }
    return reductions;
}

}  // namespace grader::authoring
