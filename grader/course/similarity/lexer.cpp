#include "course/similarity/lexer.hpp"

#include <algorithm>
#include <string>

#include "base/text.hpp"
#include "runner/language/tokens.hpp"

namespace grader::course {
namespace {

std::size_t length_through(std::string_view text, std::string_view closer, std::size_t from) {
    const std::size_t found = text.find(closer, from);
    return found == std::string_view::npos ? text.size() : found + closer.size();
}

/// Returns the length of the comment, line continuation or no-break space at the start of `text`, or 0.
std::size_t ignored_length(std::string_view text, const Dialect& dialect) {
    if (text.starts_with("\\\n") || text.starts_with("\u00A0")) return 2;
    if (text.starts_with(dialect.line_comment)) return std::min(text.find('\n'), text.size());
    for (const auto& [opener, closer] : dialect.block_comments) {
        if (text.starts_with(opener)) return length_through(text, closer, opener.size());
    }
    return 0;
}

/// Returns the length of the string or character literal at the start of `text`, including a prefix as in
/// f"{x}". Returns 0 if there is no literal.
std::size_t prefixed_literal_length(std::string_view text, const Dialect& dialect) {
    constexpr std::size_t longest_prefix = 3;
    constexpr std::size_t longest_delimiter = 16;
    const std::size_t prefix = text.substr(0, longest_prefix + 1).find_first_not_of("bBfFrRuUL8");
    if (prefix == std::string_view::npos || !contains(dialect.quotes, text.substr(prefix, 1))) return 0;
    if (text[prefix] == '`') return length_through(text, "`", prefix + 1);
    if (dialect.has_directives && text.substr(0, prefix + 1).ends_with("R\"")) {
        const std::string_view start = text.substr(prefix + 1, longest_delimiter + 1);
        if (contains(start, "("))
            return length_through(text, ")" + std::string(start.substr(0, start.find('('))) + '"', prefix);
    }
    return prefix + runner::literal_length(text.substr(prefix));
}

Lexeme first_lexeme(std::string_view text, const Dialect& dialect) {
    if (const std::size_t length = prefixed_literal_length(text, dialect))
        return {text.substr(0, length), Lexeme::Kind::literal};
    const std::string_view word = text.substr(0, runner::word_length(text));
    if (word.empty()) return {text.substr(0, 1), Lexeme::Kind::mark};
    if (is_digit(word.front())) return {word, Lexeme::Kind::number};
    return {word, Lexeme::Kind::word, dialect.role_of(word)};
}

}  // namespace

Lexemes lex(std::string_view source, const Dialect& dialect, std::size_t most) {
    constexpr int tab_width = 8;
    constexpr int deepest_indent = 1 << 16;
    Lexemes lexemes;
    int indent = 0;
    while (!source.empty() && lexemes.size() < most) {
        std::size_t length = 1;
        if (source.front() == '\n') {
            indent = 0;
        } else if (is_space(source.front())) {
            if (indent >= 0 && indent < deepest_indent)
                indent += source.front() == '\t' ? tab_width - indent % tab_width : 1;
        } else if (length = ignored_length(source, dialect); length == 0) {
            lexemes.push_back(first_lexeme(source, dialect));
            lexemes.back().indent = std::exchange(indent, -1);
            length = lexemes.back().text.size();
        }
        source.remove_prefix(length);
    }
    return lexemes;
}

}  // namespace grader::course
