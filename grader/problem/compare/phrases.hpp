// This file splits a line of output at the ends of its prompts and labels.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader::problem {

/// An item is a word, a number or one other character.
struct OutputItem {
    enum class Kind { word, number, symbol };
    Kind kind = Kind::symbol;
    std::string_view text;

    /// `words` is a list in lower case, with a space before and after each word.
    bool is_among(std::string_view words) const;
};

struct Phrase {
    /// A `prompt` ends in ":", "?" or ">", and a `label` in "=", "is" or "are". The `rest` ends the line.
    enum class Kind { prompt, label, rest };
    Kind kind = Kind::rest;
    /// This is the line from the phrase's start to the line's end.
    std::string_view onwards;
    /// The item that ends a prompt or a label is not among these.
    std::vector<OutputItem> items{};

    /// Returns the phrase's words in lower case, with a space after each.
    std::string wording() const;
    bool starts_with_one_of(std::string_view words) const;
};

/// Returns the line's phrases. Only the last is of the kind `rest`, and it may be empty.
std::vector<Phrase> phrases_of(std::string_view line);

}  // namespace grader::problem
