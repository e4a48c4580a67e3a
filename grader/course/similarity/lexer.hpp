// This file splits a source in any language into words, numbers, literals and marks (punctuation).
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "course/similarity/dialect.hpp"

namespace grader::course {

struct Lexeme {
    enum class Kind : std::uint8_t { word, number, literal, mark, block_end };

    /// The text is a view into the source. A mark is a single byte, so that spaces within ">>" do not matter.
    std::string_view text;
    Kind kind = Kind::mark;
    WordRole role = WordRole::name;
    /// This is the lexeme's column if the lexeme starts a line that does not continue the line before.
    /// Otherwise it is -1.
    int indent = -1;

    // outline() sets the next three members.
    bool starts_unit = false;
    bool names_a_function = false;
    bool names_a_method = false;

    bool starts_line() const { return indent >= 0; }
    bool is_one_of(std::string_view marks) const {
        return kind == Kind::mark && marks.find(text.front()) != std::string_view::npos;
    }
    /// Returns 1 for an opening bracket, -1 for a closing bracket, and otherwise 0.
    int nesting() const { return is_one_of("([{") ? 1 : is_one_of(")]}") ? -1 : 0; }
};

using Lexemes = std::vector<Lexeme>;

/// Returns the first `most` lexemes of any text, and skips its comments.
Lexemes lex(std::string_view source, const Dialect& dialect, std::size_t most);

}  // namespace grader::course
