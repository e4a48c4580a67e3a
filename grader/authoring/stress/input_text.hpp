// This file holds an input as lines of tokens, with ways to take parts out of it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader::authoring {

struct InputLine {
    std::vector<std::string> tokens;
    /// These two flags are learnt while shrinking, and stay with the line. A data line holds no count of
    /// other lines. A dataset is one of several test cases in one input.
    bool is_data = false;
    bool starts_dataset = false;

    std::size_t width() const { return tokens.size(); }
};

struct TokenPlace {
    std::size_t line = 0;
    std::size_t token = 0;
};

struct InputText {
    /// Splits at single spaces, so that render() gives the same bytes again.
    static InputText parse(std::string_view bytes);
    std::string render() const;

    std::size_t size() const { return lines.size(); }
    /// Returns the token's value, or nothing unless the token exists and is an integer as a program would
    /// print it.
    std::optional<std::int64_t> number(TokenPlace place) const;
    void set(TokenPlace place, std::int64_t value) {
        lines[place.line].tokens[place.token] = std::to_string(value);
    }
    /// Returns the end of the dataset that holds this line, or the end of the text if no later dataset is
    /// known.
    std::size_t end_of_dataset(std::size_t line) const;
    /// Returns whether the last line is a sentinel that ends the input, such as "0 0".
    bool has_terminator() const;

    std::vector<InputLine> lines;
    bool ends_with_line_break = true;
};

std::size_t count_tokens(std::string_view bytes);

/// Says for each item of a list whether it is to be dropped.
using Dropped = std::vector<bool>;

/// Removes `per_item` entries for each dropped item. The first item's entries begin at `start`.
template <class List>
void drop_entries(List& list, std::size_t start, const Dropped& dropped, std::size_t per_item = 1) {
    std::size_t kept = start;
    for (std::size_t at = start; at < list.size(); ++at) {
        const std::size_t item = (at - start) / per_item;
        if (item < dropped.size() && dropped[item]) continue;
        if (kept != at) list[kept] = std::move(list[at]);
        ++kept;
    }
    list.resize(kept);
}

/// Holds a guess at a list in an input, and at how to take items out of it so that the rest still fits
/// together.
struct Reduction {
    std::size_t items = 0;
    /// Returns the text without the dropped items. The text that the reduction was made for must outlive this
    /// function.
    std::function<InputText(const Dropped&)> without;
    /// Whether the text's shape alone makes the guess likely.
    bool is_evident = false;
    /// These members give the lines that are data if the guess is right.
    std::size_t first_data_line = 0;
    std::size_t data_lines = 0;
};

}  // namespace grader::authoring
