#include "course/similarity/evidence.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "course/similarity/tiling.hpp"

namespace grader::course {
namespace {

constexpr std::size_t max_ranges = 200;
/// A pair must share more tokens than a long line of code has, because students write the same single line
/// independently.
constexpr std::size_t least_telling_tokens = 40;
/// Fewer tokens are enough if they span this many lines. This rule is off if there is starter code, because
/// the fragments of starter code around an added line are too short to be recognised, and would count as
/// shared lines.
constexpr std::size_t least_telling_lines = 4;

using FileLine = std::pair<std::size_t, std::size_t>;

/// This holds one document of a pair, and knows which of its tokens are evidence of copying.
class ComparedDocument {
public:
    ComparedDocument(const Files& files, const RarityIndex& index)
        : stream_(token_stream(files)), is_discounted_(tokens().size()), is_telling_(tokens().size(), true) {
        find_discounted(index);
        for (const std::string& text : stream_.texts) {
            std::vector<std::uint32_t>& ends = line_ends_.emplace_back();
            for (std::size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1))
                ends.push_back(static_cast<std::uint32_t>(at));
        }
    }

    const std::vector<NormalToken>& tokens() const { return stream_.tokens; }
    bool is_discounted(std::size_t token) const { return is_discounted_[token]; }
    /// Returns whether a token is outside all starter code and common code, including stretches that are too
    /// short to be dimmed on the page.
    bool is_telling(std::size_t token) const { return is_telling_[token]; }

    FileLine place_of(std::size_t token) const {
        return {tokens()[token].file, line_of(tokens()[token].file, tokens()[token].begin)};
    }

    double share_of(std::size_t matched) const {
        const auto counted = std::count(is_discounted_.begin(), is_discounted_.end(), false);
        return counted == 0 ? 0 : static_cast<double>(matched) / static_cast<double>(counted);
    }

    /// Returns the place of some tokens in the source. The range includes the words and brackets at its edges
    /// that are not tokens, so that it reads as whole statements.
    SourceRange range_of(std::size_t start, std::size_t length) const {
        const NormalToken& first = tokens()[start];
        const std::string_view text = stream_.texts[first.file];
        std::size_t begin = first.begin;
        if (start == 0 || tokens()[start - 1].file != first.file ||
            line_of(first.file, tokens()[start - 1].end) < line_of(first.file, begin)) {
            while (begin > 0 && !contains("\n;{})", text.substr(begin - 1, 1))) --begin;
            while (begin < first.begin && is_space(text[begin])) ++begin;
        }
        std::size_t end = tokens()[start + length - 1].end;
        const bool has_next = start + length < tokens().size() && tokens()[start + length].file == first.file;
        const std::size_t limit = has_next ? tokens()[start + length].begin : text.size();
        for (std::size_t at = end; at < limit && (is_space(text[at]) || contains(";)}", text.substr(at, 1)));
             ++at) {
            if (!is_space(text[at])) end = at + 1;
        }
        return {first.file, begin, end, line_of(first.file, begin),
                line_of(first.file, std::max(begin + 1, end) - 1)};
    }

    std::vector<SourceRange> discounted_ranges() const {
        std::vector<SourceRange> ranges;
        for (std::size_t at = 0; at < tokens().size() && ranges.size() < max_ranges; ++at) {
            if (!is_discounted_[at]) continue;
            const std::size_t start = at;
            while (at + 1 < tokens().size() && is_discounted_[at + 1] &&
                   tokens()[at + 1].file == tokens()[at].file)
                ++at;
            ranges.push_back(range_of(start, at + 1 - start));
        }
        return ranges;
    }

private:
    /// Marks starter code and common code, but only long stretches and whole units. Every loop header is
    /// common, and marking those would break the matches into pieces.
    void find_discounted(const RarityIndex& index) {
        std::size_t start = 0;
        std::size_t end = 0;
        const auto finish = [&] {
            const bool is_whole = start < end && tokens()[start].starts_unit &&
                                  (end == tokens().size() || tokens()[end].starts_unit);
            if (!is_whole && end - start < 2 * gram_length) return;
            for (std::size_t at = start; at < end; ++at) is_discounted_[at] = true;
        };
        for (const Gram& gram : grams_of(tokens())) {
            if (!index.is_discounted(gram.print)) continue;
            std::fill_n(is_telling_.begin() + gram.start, gram.length, false);
            if (gram.start + gram_length / 2 > end) {
                finish();
                start = gram.start;
            }
            end = gram.start + gram.length;
        }
        finish();
    }

    std::size_t line_of(std::size_t file, std::size_t byte) const {
        const std::vector<std::uint32_t>& ends = line_ends_[file];
        return 1 + static_cast<std::size_t>(std::lower_bound(ends.begin(), ends.end(), byte) - ends.begin());
    }

    TokenStream stream_;
    std::vector<bool> is_discounted_;
    std::vector<bool> is_telling_;
    std::vector<std::vector<std::uint32_t>> line_ends_;
};

}  // namespace

bool add_evidence(SimilarPair& pair, const std::vector<Document>& documents, const RarityIndex& index) {
    const ComparedDocument first(documents[pair.first].files, index);
    const ComparedDocument second(documents[pair.second].files, index);
    std::size_t telling_tokens = 0;
    std::set<FileLine> telling_lines;
    for (const Tile& tile : tiles_of(first.tokens(), second.tokens())) {
        std::vector<std::size_t> counted;
        for (std::size_t step = 0; step < tile.length; ++step) {
            if (!first.is_discounted(tile.first + step) && !second.is_discounted(tile.second + step))
                counted.push_back(step);
            if (!first.is_telling(tile.first + step) || !second.is_telling(tile.second + step)) continue;
            if (++telling_tokens < least_telling_tokens)
                telling_lines.insert(first.place_of(tile.first + step));
        }
        if (counted.size() < gram_length / 2) continue;
        const std::size_t length = counted.back() + 1 - counted.front();
        pair.matches.push_back({first.range_of(tile.first + counted.front(), length),
                                second.range_of(tile.second + counted.front(), length), counted.size()});
        pair.matched_tokens += counted.size();
    }
    const bool is_enough = telling_tokens >= least_telling_tokens ||
                           (!index.discounts_anything() && telling_lines.size() >= least_telling_lines);
    if (pair.matches.empty() || !is_enough) return false;
    if (pair.matches.size() > max_ranges) {
        std::ranges::stable_sort(pair.matches, std::greater(), &SourceMatch::tokens);
        pair.matches.resize(max_ranges);
        pair.matches.shrink_to_fit();
        std::ranges::sort(pair.matches, {}, [](const SourceMatch& match) {
            return std::pair(match.first.file, match.first.begin);
        });
    }
    pair.first_share = first.share_of(pair.matched_tokens);
    pair.second_share = second.share_of(pair.matched_tokens);
    pair.first_discounted = first.discounted_ranges();
    pair.second_discounted = second.discounted_ranges();
    return true;
}

}  // namespace grader::course
