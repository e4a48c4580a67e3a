#include "runner/language/tokens.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grader::runner {
namespace {

/// Returns the length of the space, comment or literal at the start of `text`, or 0 if a token starts there.
std::size_t skipped_length(std::string_view text, CommentStyle comments) {
    if (is_space(text.front())) return 1;
    if (text.starts_with(comments == CommentStyle::c ? "//" : "#"))
        return std::min(text.find_first_of("\r\n"), text.size());
    if (comments == CommentStyle::c && text.starts_with("/*"))
        return std::min(text.find("*/", 2), text.size() - 2) + 2;
    return text.front() == '"' || text.front() == '\'' ? literal_length(text) : 0;
}

}  // namespace

bool is_word_byte(char c) {
    const char lower = ascii_lower(c);
    return (lower >= 'a' && lower <= 'z') || is_digit(c) || c == '_' || c == '$' || (c & 0x80) != 0;
}

std::size_t word_length(std::string_view text) {
    // A number's digits may be grouped, as in 1'000.
    const auto continues = [&](char c) { return is_word_byte(c) || (c == '\'' && is_digit(text.front())); };
    return static_cast<std::size_t>(std::ranges::find_if_not(text, continues) - text.begin());
}

std::size_t literal_length(std::string_view text) {
    const std::string_view quote =
        text.substr(0, text.starts_with(R"(""")") || text.starts_with("'''") ? 3 : 1);
    for (std::size_t at = quote.size(); at < text.size(); ++at) {
        if (text.substr(at).starts_with(quote)) return at + quote.size();
        if (text[at] == '\n' && quote.size() == 1) return at;
        if (text[at] == '\\') ++at;
    }
    return text.size();
}

std::string_view line_comment_mark(std::string_view file_name) {
    const std::string ending = ascii_lower(file_name.substr(file_name.rfind('.') + 1));
    if (ending == "py" || ending == "py3" || ending == "rb" || ending == "sh") return "#";
    return ending == "hs" ? "--" : "//";
}

std::string without_comments(std::string_view source, CommentStyle comments) {
    std::string code;
    while (!source.empty()) {
        const std::size_t skipped = skipped_length(source, comments);
        const bool is_comment = skipped > 0 && (source.front() == '/' || source.front() == '#');
        const std::size_t length = std::max({skipped, word_length(source), std::size_t{1}});
        if (!is_comment) code += source.substr(0, length);
        source.remove_prefix(length);
    }
    return code;
}

std::vector<std::string_view> code_tokens(std::string_view source, CommentStyle comments) {
    std::vector<std::string_view> tokens;
    while (!source.empty()) {
        std::size_t length = skipped_length(source, comments);
        if (length == 0) {
            length = std::max<std::size_t>(word_length(source), 1);
            tokens.push_back(source.substr(0, length));
        }
        source.remove_prefix(length);
    }
    return tokens;
}

}  // namespace grader::runner
