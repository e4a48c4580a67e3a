// The similarity check finds which documents resemble each other more than the rest do, and where. A document
// is one author's sources. The check gives evidence for a person to weigh, and knows nothing of students or
// grades. docs/commands/similar.md describes the method.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "base/bundle.hpp"

namespace grader::course {

struct Document {
    std::string id;
    std::string name;
    /// The sources may be in any encoding. A file's extension decides the language in which it is read.
    Files files;
    /// This is true for a hand-in of an earlier year. Two earlier documents are never paired.
    bool is_earlier = false;
};

struct SimilarityOptions {
    /// This is starter code, which does not count as shared code.
    Files base{};
    std::size_t max_pairs = 100;
    unsigned jobs = 1;
};

struct SourceRange {
    /// This is an index into the document's files.
    std::size_t file = 0;
    /// `begin` and `end` are byte offsets into that file's source_text().
    std::size_t begin = 0;
    std::size_t end = 0;
    /// The lines are counted from 1, and both lines belong to the range.
    std::size_t first_line = 0;
    std::size_t last_line = 0;

    bool operator==(const SourceRange&) const = default;
};

/// A match is a stretch that is the same in both documents, except for names, literals, layout and comments.
struct SourceMatch {
    SourceRange first;
    SourceRange second;
    /// This is the match's length in tokens, without starter code and code that most documents share.
    std::size_t tokens = 0;

    bool operator==(const SourceMatch&) const = default;
};

struct SimilarPair {
    /// These are indices into the documents. The first document is never from an earlier year.
    std::size_t first = 0;
    std::size_t second = 0;
    /// The score lies between 0 and 1. It ranks the pairs, and is not a probability.
    double score = 0;
    /// A share is the part of a document's tokens that the matches cover. Starter code and code that most
    /// documents share are left out.
    double first_share = 0;
    double second_share = 0;
    std::size_t matched_tokens = 0;
    /// The matches are in the order of the first document. No two matches overlap on either side.
    std::vector<SourceMatch> matches{};
    /// These ranges hold starter code and code that most documents share, in order. A range may lie within a
    /// match.
    std::vector<SourceRange> first_discounted{};
    std::vector<SourceRange> second_discounted{};

    bool operator==(const SimilarPair&) const = default;
};

/// Returns the pairs that are worth a look, best first. The result is the same for any number of threads.
std::vector<SimilarPair> find_similar(const std::vector<Document>& documents,
                                      const SimilarityOptions& options, const std::stop_token& stop);

/// Returns a file as it is compared and shown: in UTF-8, with lines that end in "\n". The result is empty for
/// a file that is not text.
std::string source_text(const File& file);

}  // namespace grader::course
