// An input as lines of tokens, and ways to take parts out of it.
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
    /// These two are learnt while shrinking, and stay with the line. Data announces no other lines.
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
    /// Nothing unless there is such a token, and it is an integer as a program would print it.
    std::optional<std::int64_t> number(TokenPlace place) const;
    void set(TokenPlace place, std::int64_t value) {
        lines[place.line].tokens[place.token] = std::to_string(value);
    }
    /// Where the dataset that holds this line ends, as far as that is known.
    std::size_t end_of_dataset(std::size_t line) const;
    /// Whether the last line is one such as "0 0", which only says that nothing follows.
    bool has_terminator() const;

    std::vector<InputLine> lines;
    bool ends_with_line_break = true;
};

std::size_t count_tokens(std::string_view bytes);

/// For each item of some list, whether it is to go.
using Dropped = std::vector<bool>;

/// Removes `per_item` entries for each dropped item, where the first item's are at `start`.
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

/// A guess at a list in an input, and at how to take items out of it so that the rest still fits together.
struct Reduction {
    std::size_t items = 0;
    /// Works on the text that the cut was made for, which must outlive it.
    std::function<InputText(const Dropped&)> without;
    /// The text's shape alone makes the guess likely.
    bool is_evident = false;
    /// The lines that are data if the guess is right.
    std::size_t first_data_line = 0;
    std::size_t data_lines = 0;
};

}  // namespace grader::authoring
