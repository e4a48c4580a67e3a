// Similar pairs as JSON, terminal text and a page.
#pragma once

#include "base/json.hpp"
#include "base/style.hpp"
#include "course/similarity/similarity.hpp"

namespace grader::course {

struct SimilarityReport {
    /// A problem's name; may be empty.
    std::string title;
    std::vector<Document> documents;
    std::vector<SimilarPair> pairs;
};

/// A list of pairs. Fields may be added, never changed; docs/commands/similar.md describes them.
json::array json_of(const SimilarityReport& report);

/// A table of the first pairs within 80 columns, or a line that says there are none. The title is not in it.
std::string render_similar_pairs(const SimilarityReport& report, std::size_t max_rows, const Style& style);

/// One self-contained page. Pair N of report R has the anchor "pair-R-N", both counted from 1.
/// `way_back` is the address of the contest that serves it, if one does.
std::string render_similarity_page(const std::string& title, const std::vector<SimilarityReport>& reports,
                                   const std::string& way_back = {});

/// "87%". Only the whole is 100%.
std::string share_in_percent(double share);

}  // namespace grader::course
