#include "course/similarity/marked_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/display.hpp"
#include "base/html.hpp"
#include "base/text.hpp"

namespace grader::course {
namespace {

/// A paint says how a byte is shown. It is the number of the byte's match, or one of the two constants below.
using Paint = std::uint16_t;
constexpr Paint plain_paint = 0;
constexpr Paint dimmed_paint = 0xFFFF;

class SourceWriter {
public:
    SourceWriter(const std::vector<SourceRange>& matched, const std::vector<SourceRange>& discounted,
                 std::size_t max_bytes, bool folds)
        : matched_(matched),
          discounted_(discounted),
          max_bytes_(max_bytes),
          folds_(folds),
          is_numbered_(matched.size() + 1) {}

    bool is_full() const { return markup_.size() > max_bytes_; }

    std::string write(const Files& files) {
        for (std::size_t file = 0; file < files.size() && !is_full(); ++file) {
            if (folds_ && std::ranges::count(matched_, file, &SourceRange::file) == 0) continue;
            markup_ += fmt::format("<h4>{}</h4>", escape_html(abridged(files[file].name, 200)));
            write_file(file, source_text(files[file]));
        }
        if (folds_)
            write_gap(is_full() ? "The rest is too long to show" : "Only the matched parts are shown");
        return markup_;
    }

private:
    void write_gap(std::string_view text) { markup_ += fmt::format("<p class=\"gap\">{}</p>", text); }

    bool is_near_a_match(std::size_t file, std::size_t line) const {
        constexpr std::size_t context = 2;
        return std::ranges::any_of(matched_, [&](const SourceRange& range) {
            return range.file == file && line + context >= range.first_line &&
                   line <= range.last_line + context;
        });
    }

    void write_file(std::size_t file, std::string_view text) {
        paint_.assign(text.size(), plain_paint);
        const auto paint = [&](const SourceRange& range, std::size_t with) {
            for (std::size_t at = range.begin; range.file == file && at < std::min(range.end, text.size());
                 ++at)
                paint_[at] = static_cast<Paint>(with);
        };
        for (std::size_t at = 0; at < matched_.size(); ++at) paint(matched_[at], at + 1);
        for (const SourceRange& range : discounted_) paint(range, dimmed_paint);
        std::size_t left_out = 0;
        for (std::size_t begin = 0, line = 1; begin < text.size() && !is_full(); ++line) {
            const std::size_t end = std::min(text.find('\n', begin), text.size());
            if (folds_ && !is_near_a_match(file, line)) {
                ++left_out;
            } else {
                if (left_out > 0)
                    write_gap(count_of(std::exchange(left_out, 0), "line") + " without a match");
                write_line(text.substr(0, end), begin, line);
            }
            begin = end + 1;
        }
    }

    /// Writes the line that starts at `begin` and lasts to the end of `text`.
    void write_line(std::string_view text, std::size_t begin, std::size_t number) {
        const std::size_t indented = std::min(text.find_first_not_of(" \t", begin), text.size());
        markup_ += fmt::format("<div data-line=\"{}\"><code>", number);
        write_piece(text.substr(begin, indented - begin), plain_paint);
        for (std::size_t at = indented; at < text.size() && !is_full();) {
            const std::size_t start = at;
            while (at < text.size() && paint_[at] == paint_[start]) ++at;
            write_piece(text.substr(start, at - start), paint_[start]);
        }
        markup_ += "</code></div>\n";
    }

    void write_piece(std::string_view text, Paint paint) {
        // A byte may grow sixfold when it is escaped.
        const std::string safe = escape_html(abridged(text, max_bytes_ / 6));
        if (paint == plain_paint) {
            markup_ += safe;
        } else if (paint == dimmed_paint) {
            markup_ += fmt::format("<span class=\"dimmed\">{}</span>", safe);
        } else {
            const std::string label = is_numbered_[paint] ? "" : fmt::format(" data-match=\"{}\"", paint);
            is_numbered_[paint] = true;
            markup_ += fmt::format("<mark class=\"{}\"{}>{}</mark>", match_colour(paint), label, safe);
        }
    }

    const std::vector<SourceRange>& matched_;
    const std::vector<SourceRange>& discounted_;
    std::size_t max_bytes_;
    bool folds_;
    std::vector<bool> is_numbered_;
    std::vector<Paint> paint_;
    std::string markup_;
};

}  // namespace

std::string match_colour(std::size_t number) {
    constexpr std::size_t colours = 6;
    return fmt::format("m{}", (number - 1) % colours);
}

std::string marked_source(const Files& files, const std::vector<SourceRange>& matched,
                          const std::vector<SourceRange>& discounted, std::size_t max_bytes) {
    SourceWriter whole(matched, discounted, max_bytes, false);
    std::string markup = whole.write(files);
    if (!whole.is_full()) return markup;
    return SourceWriter(matched, discounted, max_bytes, true).write(files);
}

}  // namespace grader::course
