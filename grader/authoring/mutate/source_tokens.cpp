#include "authoring/mutate/source_tokens.hpp"

#include <algorithm>
#include <string>

#include "base/text.hpp"
#include "runner/language/tokens.hpp"

namespace grader::authoring {
namespace {

using Tokens = std::vector<std::string_view>;

void drop_directives(Tokens& tokens, std::string_view source) {
    const char* resume = source.data();
    Tokens kept;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at] == "#" && at + 1 < tokens.size() && tokens[at + 1] != "define")
            resume = std::find(&tokens[at].front(), source.data() + source.size(), '\n');
        if (tokens[at].data() >= resume) kept.push_back(tokens[at]);
    }
    tokens = std::move(kept);
}

/// Returns where the template arguments that start at `open` end, or 0 if that "<" is an operator.
std::size_t end_of_template(const Tokens& tokens, std::size_t open) {
    const auto is_doubled = [&](std::size_t at) {
        return at + 1 < tokens.size() && tokens[at + 1] == tokens[at];
    };
    if (open == 0 || !is_word_token(tokens[open - 1]) || is_doubled(open)) return 0;
    int angles = 0;
    int round = 0;
    for (std::size_t at = open; at < tokens.size(); ++at) {
        const std::string_view token = tokens[at];
        angles += token == "<" ? 1 : token == ">" ? -1 : 0;
        round += token == "(" ? 1 : token == ")" ? -1 : 0;
        if (round < 0 || contains(";{}=|?!", token) || (token == "&" && is_doubled(at))) return 0;
        if (angles == 0) return round == 0 ? at : 0;
    }
    return 0;
}

void drop_template_brackets(Tokens& tokens) {
    std::vector<bool> is_bracket(tokens.size());
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const std::size_t end = tokens[at] == "<" ? end_of_template(tokens, at) : 0;
        if (end > 0) is_bracket[at] = is_bracket[end] = true;
    }
    Tokens kept;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (!is_bracket[at]) kept.push_back(tokens[at]);
    }
    tokens = std::move(kept);
}

}  // namespace

bool is_word_token(std::string_view token) {
    const char first = token.empty() ? ' ' : ascii_lower(token.front());
    return (first >= 'a' && first <= 'z') || is_digit(first) || first == '_' || (first & 0x80) != 0;
}

std::vector<std::string_view> operator_tokens(std::string_view source, bool is_python) {
    constexpr std::string_view operators =
        " <= >= == != && || ++ -- << >> >>> <=> -> :: += -= *= /= %= &= |= ^= <<= >>= // //= ** **= := ";
    Tokens pieces =
        runner::code_tokens(source, is_python ? runner::CommentStyle::python : runner::CommentStyle::c);
    if (!is_python) {
        drop_directives(pieces, source);
        drop_template_brackets(pieces);
    }
    Tokens tokens;
    for (const std::string_view piece : pieces) {
        const bool touches = !tokens.empty() && tokens.back().data() + tokens.back().size() == piece.data();
        if (touches && contains(operators, " " + std::string(tokens.back()).append(piece) + " ")) {
            tokens.back() = {tokens.back().data(), tokens.back().size() + piece.size()};
        } else {
            tokens.push_back(piece);
        }
    }
    return tokens;
}

}  // namespace grader::authoring
