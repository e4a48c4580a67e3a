#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "course/similarity/dialect.hpp"

namespace grader::course {

struct Lexeme {
    enum class Kind : std::uint8_t { word, number, literal, mark, block_end };

    /// A view into the source. A mark is one byte, so that spaces within ">>" do not matter.
    std::string_view text;
    Kind kind = Kind::mark;
    WordRole role = WordRole::name;
    /// The column, if it is the first of a line that does not continue the one before; else -1.
    int indent = -1;

    // Set by outline().
    bool starts_unit = false;
    bool names_a_function = false;
    bool names_a_method = false;

    bool starts_line() const { return indent >= 0; }
    bool is_one_of(std::string_view marks) const {
        return kind == Kind::mark && marks.find(text.front()) != std::string_view::npos;
    }
    /// 1 for an opening bracket, and -1 for a closing one.
    int nesting() const { return is_one_of("([{") ? 1 : is_one_of(")]}") ? -1 : 0; }
};

using Lexemes = std::vector<Lexeme>;

/// The first `most` lexemes of any text, without its comments.
Lexemes lex(std::string_view source, const Dialect& dialect, std::size_t most);

}  // namespace grader::course
