#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/display.hpp"
#include "base/template.hpp"
#include "base/text.hpp"
#include "course/similarity/marked_source.hpp"
#include "course/similarity/similarity_report.hpp"
#include "judge/reports/page.hpp"

namespace grader::course {

std::map<std::string, std::string_view> similarity_assets();

namespace {

std::string pair_anchor(std::size_t report, std::size_t pair) {
    return fmt::format("pair-{}-{}", report, pair);
}

std::string lines_text(const SourceRange& range) {
    if (range.first_line == range.last_line) return std::to_string(range.first_line);
    return fmt::format("{}–{}", range.first_line, range.last_line);
}

json::object document_values(const Document& document, double share) {
    constexpr std::size_t longest_name = 200;
    const bool has_name = !document.name.empty() && document.name != document.id;
    return {{"name", abridged(has_name ? document.name : document.id, longest_name)},
            {"id", has_name ? abridged(document.id, longest_name) : ""},
            {"is_earlier", document.is_earlier},
            {"share", share_in_percent(share)}};
}

/// Returns the values that both the list and the pair's own section show.
json::object pair_values(const SimilarityReport& report, std::size_t report_number, std::size_t number) {
    const SimilarPair& pair = report.pairs[number - 1];
    return {{"anchor", pair_anchor(report_number, number)},
            {"number", number},
            {"score", fmt::format("{:.2f}", pair.score)},
            {"tokens", pair.matched_tokens},
            {"sides", json::array{document_values(report.documents.at(pair.first), pair.first_share),
                                  document_values(report.documents.at(pair.second), pair.second_share)}}};
}

std::string pair_section(const SimilarityReport& report, std::size_t report_number, std::size_t number,
                         std::size_t bytes_per_side) {
    const SimilarPair& pair = report.pairs[number - 1];
    std::vector<SourceRange> first;
    std::vector<SourceRange> second;
    json::array matches;
    for (const SourceMatch& match : pair.matches) {
        first.push_back(match.first);
        second.push_back(match.second);
        matches.push_back(
            json::object{{"match", first.size()},
                         {"colour", match_colour(first.size())},
                         {"lines", lines_text(match.first) + " · " + lines_text(match.second)}});
    }
    json::object values = pair_values(report, report_number, number);
    values["matches"] = std::move(matches);
    values["title"] = report.title;
    values["count"] = report.pairs.size();
    values["previous"] = number > 1 ? pair_anchor(report_number, number - 1) : "";
    values["next"] = number < report.pairs.size() ? pair_anchor(report_number, number + 1) : "";
    json::array& sides = values["sides"].as_array();
    sides[0].as_object()["source"] =
        marked_source(report.documents[pair.first].files, first, pair.first_discounted, bytes_per_side);
    sides[1].as_object()["source"] =
        marked_source(report.documents[pair.second].files, second, pair.second_discounted, bytes_per_side);
    return render_template(similarity_assets().at("pair.mustache"), values);
}

json::object list_values(const SimilarityReport& report, std::size_t report_number) {
    json::array rows;
    for (std::size_t number = 1; number <= report.pairs.size(); ++number)
        rows.push_back(pair_values(report, report_number, number));
    const auto earlier =
        static_cast<std::size_t>(std::ranges::count(report.documents, true, &Document::is_earlier));
    std::string compared = count_of(report.documents.size() - earlier, "work");
    if (earlier > 0) compared += " and " + count_of(earlier, "earlier work");
    return {
        {"heading", report.title.empty() ? "Pairs" : report.title},
        {"tally", fmt::format("{} among {}",
                              rows.empty() ? "No pair stands out" : count_of(rows.size(), "pair"), compared)},
        {"has_pairs", !rows.empty()},
        {"pairs", std::move(rows)}};
}

}  // namespace

std::string render_similarity_page(const std::string& title, const std::vector<SimilarityReport>& reports,
                                   const std::string& way_back) {
    // A pair may take twice its even share of the room that is left, so the best pairs are shown most fully.
    constexpr std::size_t page_size = 8 << 20;
    constexpr std::size_t least_per_side = 4 << 10;
    constexpr std::size_t max_per_side = 256 << 10;
    std::size_t pairs_left = 0;
    for (const SimilarityReport& report : reports) pairs_left += report.pairs.size();
    json::array lists;
    std::string sections;
    for (const SimilarityReport& report : reports) {
        lists.push_back(list_values(report, lists.size() + 1));
        for (std::size_t number = 1; number <= report.pairs.size(); ++number, --pairs_left) {
            const std::size_t room = page_size - std::min(page_size, sections.size());
            sections += pair_section(
                report, lists.size(), number,
                std::clamp(room / std::max<std::size_t>(pairs_left, 1), least_per_side, max_per_side));
        }
    }
    const std::map<std::string, std::string_view> assets = similarity_assets();
    Html body{render_template(
        assets.at("overview.mustache"),
        {{"title", title}, {"way_back", way_back}, {"lists", lists}, {"version", GRADER_VERSION}})};
    // The sections are inserted here, because the template would copy them several times.
    body.markup.insert(body.markup.rfind("</main>"), std::exchange(sections, {}));
    return judge::render_page({title.empty() ? "Similarity" : title + " · similarity",
                               std::move(body),
                               {assets.at("similarity.css")},
                               {assets.at("similarity.js")}});
}

}  // namespace grader::course
