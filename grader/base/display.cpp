#include "base/display.hpp"

#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <span>

#include "base/text.hpp"

namespace grader {
namespace {

constexpr std::size_t longest_shown_line = 240;
constexpr std::size_t longest_quoted_text = 60;

/// Calls `visit(character, bytes)` for each character. The character is negative where the bytes are not
/// UTF-8.
template <class Visit>
void for_each_character(std::string_view text, Visit visit) {
    while (!text.empty()) {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
        const int available = static_cast<int>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
        int length = 0;
        UChar32 character = 0;
        U8_NEXT(bytes, length, available, character);  // NOLINT(bugprone-inc-dec-in-conditions): ICU's macro
        visit(character, text.substr(0, static_cast<std::size_t>(length)));
        text.remove_prefix(static_cast<std::size_t>(length));
    }
}

template <class Predicate>
std::string spell_out_if(std::string_view text, Predicate must_spell) {
    std::string result;
    for_each_character(text, [&](UChar32 character, std::string_view bytes) {
        if (character >= 0 && !must_spell(character)) {
            result += bytes;
        } else if (character == '\n' || character == '\r' || character == '\t') {
            result += character == '\n' ? "\\n" : character == '\r' ? "\\r" : "\\t";
        } else if (character >= 0x80) {
            result += fmt::format("\\u{:04X}", character);
        } else {
            for (const char byte : bytes)
                result += fmt::format("\\x{:02X}", static_cast<unsigned char>(byte));
        }
    });
    return result;
}

bool steers_terminal(UChar32 character) {
    return u_iscntrl(character) != 0 && (u_charType(character) != U_FORMAT_CHAR ||
                                         u_hasBinaryProperty(character, UCHAR_BIDI_CONTROL) != 0);
}

/// Returns at most `limit` bytes from the end of the text, cut between characters.
std::string_view last_bytes(std::string_view text, std::size_t limit) {
    if (text.size() <= limit) return text;
    text.remove_prefix(text.size() - limit);
    for (int skipped = 0; skipped < U8_MAX_LENGTH - 1 && !text.empty() && U8_IS_TRAIL(text.front());
         ++skipped)
        text.remove_prefix(1);
    return text;
}

std::string abridged_lines(std::span<const std::string_view> lines) {
    std::vector<std::string> shown;
    for (const std::string_view line : lines) shown.push_back(abridged(line, longest_shown_line));
    return join(shown, "\n");
}

}  // namespace

std::string valid_utf8(std::string_view bytes) {
    return spell_out_if(bytes, [](UChar32) { return false; });
}

std::string printable(std::string_view bytes) {
    return spell_out_if(bytes, [](UChar32 c) { return c != '\n' && c != '\t' && steers_terminal(c); });
}

std::string printable_line(std::string_view bytes) {
    return spell_out_if(bytes, steers_terminal);
}

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    for_each_character(text, [&](UChar32 character, std::string_view) {
        if (character >= 0 && (U_GET_GC_MASK(character) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0)
            return;
        const int kind = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
        width += kind == U_EA_WIDE || kind == U_EA_FULLWIDTH ? 2 : 1;
    });
    return width;
}

std::string abridged(std::string_view text, std::size_t limit) {
    if (text.size() <= limit) return std::string(text);
    for (int backed = 0; backed < U8_MAX_LENGTH - 1 && limit > 0 && U8_IS_TRAIL(text[limit]); ++backed)
        --limit;
    return std::string(text.substr(0, limit)) + "...";
}

std::string in_quotes(std::string_view bytes) {
    const auto invisible = [](UChar32 c) {
        return u_iscntrl(c) != 0 || (c != ' ' && u_isUWhiteSpace(c) != 0);
    };
    return '"' + spell_out_if(abridged(bytes, longest_quoted_text), invisible) + '"';
}

std::string first_lines(std::string_view text, std::size_t count) {
    const std::string start = abridged(text, count * 4096);
    const auto lines = split_lines(start);
    return abridged_lines(std::span(lines).first(std::min(count, lines.size())));
}

std::string last_lines(std::string_view text, std::size_t count) {
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    const auto lines = split_lines(last_bytes(text, count * 4096));
    return abridged_lines(std::span(lines).last(std::min(count, lines.size())));
}

}  // namespace grader
