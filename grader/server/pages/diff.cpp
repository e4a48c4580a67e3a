// Myers' algorithm. Debian 12's dtl would do this, but its header does not compile with Clang 19.
#include "server/pages/diff.hpp"

#include <algorithm>
#include <cstddef>
#include <ranges>
#include <unordered_map>

namespace grader::server::pages {
namespace {

/// For one number of edits: at index k, how many old lines the best path with k additions has passed.
using Frontier = std::vector<std::size_t>;

/// Whether the best path with this many additions ends in one. `previous` is for one edit fewer.
bool ends_in_addition(const Frontier& previous, std::size_t additions) {
    return additions == previous.size() || (additions > 0 && previous[additions - 1] > previous[additions]);
}

/// Where that path stands among the old lines, just after its last edit.
std::size_t after_last_edit(const Frontier& previous, std::size_t additions) {
    return ends_in_addition(previous, additions) ? previous[additions - 1] : previous[additions] + 1;
}

std::vector<LineEdit> traced_back(const std::vector<Frontier>& frontiers, std::size_t additions,
                                  const std::vector<std::string>& before,
                                  const std::vector<std::string>& after) {
    std::vector<LineEdit> edits;
    std::size_t old_at = before.size();
    std::size_t new_at = after.size();
    const auto keep_back_to = [&](std::size_t start) {
        for (; old_at > start; --new_at) edits.push_back({LineEdit::Kind::kept, before[--old_at]});
    };
    for (const auto& previous : std::views::reverse(frontiers)) {
        keep_back_to(after_last_edit(previous, additions));
        if (ends_in_addition(previous, additions)) {
            edits.push_back({LineEdit::Kind::added, after[--new_at]});
            --additions;
        } else {
            edits.push_back({LineEdit::Kind::removed, before[--old_at]});
        }
    }
    keep_back_to(0);
    std::ranges::reverse(edits);
    return edits;
}

}  // namespace

std::optional<std::vector<LineEdit>> line_edits(const std::vector<std::string>& before,
                                                const std::vector<std::string>& after) {
    std::unordered_map<std::string_view, std::size_t> numbers;
    const auto numbered = [&](const std::vector<std::string>& lines) {
        std::vector<std::size_t> result;
        result.reserve(lines.size());
        for (const std::string& line : lines)
            result.push_back(numbers.emplace(line, numbers.size()).first->second);
        return result;
    };
    const std::vector<std::size_t> old_lines = numbered(before);
    const std::vector<std::size_t> new_lines = numbered(after);

    std::vector<Frontier> frontiers;
    for (std::size_t edits = 0; edits <= max_line_edits; ++edits) {
        Frontier frontier;
        for (std::size_t additions = 0; additions <= edits; ++additions) {
            std::size_t old_at = edits == 0 ? 0 : after_last_edit(frontiers.back(), additions);
            std::size_t new_at = old_at + additions - (edits - additions);
            while (old_at < before.size() && new_at < after.size() &&
                   old_lines[old_at] == new_lines[new_at]) {
                ++old_at;
                ++new_at;
            }
            if (old_at == before.size() && new_at == after.size())
                return traced_back(frontiers, additions, before, after);
            frontier.push_back(old_at);
        }
        frontiers.push_back(std::move(frontier));
    }
    return std::nullopt;
}

}  // namespace grader::server::pages
