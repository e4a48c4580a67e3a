#include <algorithm>

#include "authoring/stress/reductions.hpp"

namespace grader::authoring {
namespace {

/// Makes a reduction from a function `change`, which takes the dropped items out of a copy of the lines.
template <class Change>
Reduction reduction_by(const InputText& text, std::size_t items, Change change) {
    return {items, [&text, change](const Dropped& dropped) {
                InputText rest = text;
                change(rest.lines, dropped);
                return rest;
            }};
}

void add_column_reductions(const InputText& text, std::vector<Reduction>& reductions) {
    const InputLine& last = text.lines.back();
    const std::size_t width = last.width();
    reductions.push_back(reduction_by(text, width, [width](auto& lines, const Dropped& dropped) {
        for (InputLine& line : lines) {
            if (line.width() == width) drop_entries(line.tokens, 0, dropped);
        }
    }));
    const std::size_t length = width == 1 ? last.tokens[0].size() : 0;
    reductions.push_back(reduction_by(text, length, [length](auto& lines, const Dropped& dropped) {
        for (InputLine& line : lines) {
            if (line.width() == 1 && line.tokens[0].size() == length)
                drop_entries(line.tokens[0], 0, dropped);
        }
    }));
}

}  // namespace

std::vector<Reduction> free_reductions(const InputText& text) {
    constexpr std::size_t max_reductions = 300;
    if (text.lines.empty()) return {};
    std::vector<Reduction> reductions = {reduction_by(
        text, text.size(), [](auto& lines, const Dropped& dropped) { drop_entries(lines, 0, dropped); })};
    add_column_reductions(text, reductions);
    for (std::size_t line = 0; line < text.size() && reductions.size() < max_reductions; ++line) {
        const std::vector<std::string>& tokens = text.lines[line].tokens;
        if (!text.lines[line].is_data) {
            reductions.push_back(
                reduction_by(text, tokens.size(), [line](auto& lines, const Dropped& dropped) {
                    drop_entries(lines[line].tokens, 0, dropped);
                }));
        }
        for (std::size_t token = 0; token < tokens.size() && reductions.size() < max_reductions; ++token) {
            // A number's digits are not dropped, because the shrinker lowers numbers instead.
            if (text.number({line, token})) continue;
            reductions.push_back(
                reduction_by(text, tokens[token].size(), [line, token](auto& lines, const Dropped& dropped) {
                    drop_entries(lines[line].tokens[token], 0, dropped);
                }));
        }
    }
    std::erase_if(reductions, [](const Reduction& reduction) { return reduction.items < 2; });
    return reductions;
}

}  // namespace grader::authoring
