#include "problem/compare/compare.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/text.hpp"
#include "problem/compare/chunk_reader.hpp"
#include "problem/compare/fast_forward.hpp"

namespace grader::problem {
namespace {

class Scanner {
public:
    Scanner(const Blob& text, Bytes start, std::size_t piece_size)
        : text_(text), pieces_(text, start, piece_size) {}

    std::string_view take_space() {
        if (position_ == pieces_.current().size()) {
            pieces_.advance();
            position_ = 0;
        }
        return take_while(true);
    }

    /// Takes the next token, which is empty at the end of the text.
    std::string_view take_token() { return take_while(false); }

    /// Returns whether the white space that was just taken ends the text.
    bool is_at_end() const { return position_ == pieces_.current().size(); }

    /// Returns the number of the line on which the last token or white space that was taken starts.
    std::size_t line_number() const {
        std::size_t number = 1;
        std::string buffer;
        for (Bytes offset = 0; offset < place(); offset += MiB) {
            const std::string_view piece = text_.piece(offset, std::min(MiB, place() - offset), buffer);
            number += static_cast<std::size_t>(std::ranges::count(piece, '\n'));
        }
        return number;
    }

    /// Returns the line of the last token or white space that was taken, truncated, and the span of that
    /// token or white space in it. A CR ends the line, and is shown as "\r" if `shows_cr`.
    std::pair<std::string, TextSpan> line(bool shows_cr) const {
        constexpr std::size_t reach = 50;
        std::string buffer;
        const std::size_t start = std::min(place(), reach + 1);
        const std::string_view around = text_.piece(place() - start, 6 * reach, buffer);
        const std::size_t line_start = around.substr(0, start).rfind('\n') + 1;
        std::size_t from = std::max(line_start, start - std::min(start, reach));
        while (from > line_start && from < start && !is_space(around[from - 1])) ++from;
        const std::string_view rest = around.substr(from, 4 * reach);
        const std::string lead = from > line_start ? "... " : "";
        const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
        const std::string shown = lead + abridged(rest.substr(0, end), 2 * reach) +
                                  (shows_cr && rest.substr(end).starts_with('\r') ? "\\r" : "");
        const std::size_t mark = std::min(lead.size() + start - from, shown.size());
        return {shown, {mark, std::min(position_ - start_, shown.size() - mark)}};
    }

private:
    Bytes place() const { return pieces_.start() + start_; }

    std::string_view take_while(bool space) {
        const std::string_view piece = pieces_.current();
        start_ = position_;
        while (position_ < piece.size() && is_space(piece[position_]) == space) ++position_;
        return piece.substr(start_, position_ - start_);
    }

    const Blob& text_;
    ChunkReader pieces_;
    std::size_t start_ = 0;
    std::size_t position_ = 0;
};

bool same_letter(char left, char right) {
    return ascii_lower(left) == ascii_lower(right);
}

std::string describe_tokens(std::string_view expected, std::string_view found,
                            const CompareOptions& options) {
    if (found.empty()) return fmt::format("expected {}, but the output ended", in_quotes(expected));
    if (expected.empty()) return fmt::format("expected the end of the output, got {}", in_quotes(found));
    // Long tokens are shown from shortly before their first difference.
    constexpr std::size_t lead_in = 20;
    const auto parting = options.case_sensitive ? std::ranges::mismatch(expected, found).in1
                                                : std::ranges::mismatch(expected, found, same_letter).in1;
    const auto same = static_cast<std::size_t>(parting - expected.begin());
    if (same <= 2 * lead_in) return fmt::format("expected {}, got {}", in_quotes(expected), in_quotes(found));
    const auto from_parting = [&](std::string_view token) {
        return in_quotes("..." + std::string(token.substr(same - lead_in, 4 * lead_in)));
    };
    return fmt::format("expected {}, got {}, which differ at byte {}", from_parting(expected),
                       from_parting(found), same + 1);
}

std::string describe_space(std::string_view space) {
    return space.empty() ? "no white space" : in_quotes(space);
}

}  // namespace

bool CompareOptions::match(std::string_view answers_token, std::string_view outputs_token) const {
    if (answers_token == outputs_token) return true;
    if (tolerance.is_set() && is_decimal_number(answers_token))
        return is_decimal_number(outputs_token) && tolerance.accepts(answers_token, outputs_token);
    return !case_sensitive && std::ranges::equal(answers_token, outputs_token, same_letter);
}

std::optional<Difference> compare(const Blob& answer, const Blob& output, const CompareOptions& options,
                                  const CompareTuning& tuning) {
    const std::optional<Bytes> common = end_of_common_start(answer, output, tuning.piece_size);
    if (!common) return std::nullopt;
    Places start{*common, *common};
    if (!options.space_change_sensitive && options.lines == LineRule::none)
        start = fast_forward(answer, output, start, options, tuning);
    Scanner expected(answer, start.answer, tuning.piece_size);
    Scanner found(output, start.output, tuning.piece_size);
    const auto difference = [&](std::size_t line, const std::string& what) {
        const auto [answer_line, answer_mark] = expected.line(options.space_change_sensitive);
        const auto [output_line, output_mark] = found.line(options.space_change_sensitive);
        return Difference{fmt::format("line {}: {}", line, what), answer_line, output_line, answer_mark,
                          output_mark};
    };
    for (bool is_first = *common == 0;; is_first = false) {
        const std::string_view expected_space = expected.take_space();
        const std::string_view found_space = found.take_space();
        if (options.space_change_sensitive && expected_space != found_space) {
            return difference(found.line_number(),
                              fmt::format("expected {}, got {}", describe_space(expected_space),
                                          describe_space(found_space)));
        }
        // Where only one of the texts ends, the missing token is the better message.
        if (const bool is_last = expected.is_at_end();
            options.lines != LineRule::none && is_last == found.is_at_end() &&
            expected_space != found_space &&
            significant_space(expected_space, options.lines, is_first, is_last) !=
                significant_space(found_space, options.lines, is_first, is_last)) {
            return difference(found.line_number(),
                              fmt::format("expected {}, got {}", describe_space(expected_space),
                                          describe_space(found_space)));
        }
        const std::string_view expected_token = expected.take_token();
        const std::string_view found_token = found.take_token();
        if (!options.match(expected_token, found_token)) {
            const std::size_t line = found_token.empty() ? expected.line_number() : found.line_number();
            return difference(line, describe_tokens(expected_token, found_token, options));
        }
        if (expected_token.empty()) return std::nullopt;
    }
}

}  // namespace grader::problem
