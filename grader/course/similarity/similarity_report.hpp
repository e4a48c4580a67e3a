// This file renders similar pairs as JSON, as text for a terminal, and as a page.
#pragma once

#include "base/json.hpp"
#include "base/style.hpp"
#include "course/similarity/similarity.hpp"

namespace grader::course {

struct SimilarityReport {
    /// The title is a problem's name, or is empty.
    std::string title;
    std::vector<Document> documents;
    std::vector<SimilarPair> pairs;
};

/// Returns a list of the pairs. Fields may be added but never changed. docs/commands/similar.md describes the
/// fields.
json::array json_of(const SimilarityReport& report);

/// Renders a table of the first pairs within 80 columns, or a line that says that there are none. The
/// report's title is left out.
std::string render_similar_pairs(const SimilarityReport& report, std::size_t max_rows, const Style& style);

/// Renders one self-contained page. Pair N of report R has the anchor "pair-R-N", both counted from 1.
/// `way_back` is the URL of the contest that serves the page, if any does.
std::string render_similarity_page(const std::string& title, const std::vector<SimilarityReport>& reports,
                                   const std::string& way_back = {});

/// Returns a text like "87%". A share below 1 is never rounded up to 100%.
std::string share_in_percent(double share);

}  // namespace grader::course
