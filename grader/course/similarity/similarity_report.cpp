#include "course/similarity/similarity_report.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/display.hpp"
#include "base/text.hpp"

namespace grader::course {
namespace {

double in_thousandths(double value) {
    return std::round(value * 1000) / 1000;
}

json::object json_of_range(const SourceRange& range, const Document& document) {
    return {{"file", json_text(document.files.at(range.file).name)},
            {"first_line", range.first_line},
            {"last_line", range.last_line}};
}

/// Returns the name and the id if both fit. Otherwise it returns the id, which tells documents apart.
std::string short_label(const Document& document) {
    constexpr std::size_t max_columns = 26;
    const std::string suffix = document.is_earlier ? " (earlier)" : "";
    const auto fits = [&](const std::string& label) { return display_width(label + suffix) <= max_columns; };
    const std::string id = printable_line(document.id);
    const std::string both = id + " " + printable_line(document.name);
    if (!document.name.empty() && document.name != document.id && fits(both)) return both + suffix;
    std::string label = id;
    for (std::size_t bytes = 4 * max_columns; !fits(label); --bytes) label = abridged(id, bytes);
    return label + suffix;
}

}  // namespace

std::string share_in_percent(double share) {
    return fmt::format("{:.0f}%", share < 1 ? std::min(100 * share, 99.0) : 100);
}

json::array json_of(const SimilarityReport& report) {
    json::array pairs;
    for (const SimilarPair& pair : report.pairs) {
        const Document& first = report.documents.at(pair.first);
        const Document& second = report.documents.at(pair.second);
        json::array matches;
        for (const SourceMatch& match : pair.matches) {
            matches.push_back(json::object{{"first", json_of_range(match.first, first)},
                                           {"second", json_of_range(match.second, second)},
                                           {"tokens", match.tokens}});
        }
        pairs.push_back(json::object{{"first", json_text(first.id)},
                                     {"second", json_text(second.id)},
                                     {"second_is_earlier", second.is_earlier},
                                     {"score", in_thousandths(pair.score)},
                                     {"first_share", in_thousandths(pair.first_share)},
                                     {"second_share", in_thousandths(pair.second_share)},
                                     {"matched_tokens", pair.matched_tokens},
                                     {"matches", std::move(matches)}});
    }
    return pairs;
}

std::string render_similar_pairs(const SimilarityReport& report, std::size_t max_rows, const Style& style) {
    if (report.pairs.empty())
        return fmt::format("No pair stands out among {}.\n", count_of(report.documents.size(), "work"));
    Table table("rlrlr");
    std::vector<Table::Cell> headings;
    for (const char* heading : {"score", "first", "matched", "second", "matched"})
        headings.push_back({heading, Tone::faint});
    table.add(std::move(headings));
    const std::size_t rows = std::min(max_rows, report.pairs.size());
    for (std::size_t row = 0; row < rows; ++row) {
        const SimilarPair& pair = report.pairs[row];
        table.add({{fmt::format("{:.2f}", pair.score), Tone::strong},
                   {short_label(report.documents.at(pair.first))},
                   {share_in_percent(pair.first_share)},
                   {short_label(report.documents.at(pair.second))},
                   {share_in_percent(pair.second_share)}});
    }
    std::string text = table.render(style);
    if (rows < report.pairs.size())
        text += style.line("and " + count_of(report.pairs.size() - rows, "more pair"), Tone::faint) + "\n";
    return text;
}

}  // namespace grader::course
