// The similarity check finds which works resemble each other more than the rest do, and where. It gives
// evidence for a person to weigh, and knows nothing of students or grades. docs/commands/similar.md describes
// the method.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "base/bundle.hpp"

namespace grader::course {

struct Document {
    std::string id;
    std::string name;
    /// Sources, in any encoding. Their endings say how they are read.
    Files files;
    /// Two earlier works are never paired.
    bool is_earlier = false;
};

struct SimilarityOptions {
    /// Starter code, which counts for nothing.
    Files base{};
    std::size_t max_pairs = 100;
    unsigned jobs = 1;
};

struct SourceRange {
    /// An index into the work's files.
    std::size_t file = 0;
    /// Bytes of that file's source_text().
    std::size_t begin = 0;
    std::size_t end = 0;
    /// Counted from 1, and both inside the range.
    std::size_t first_line = 0;
    std::size_t last_line = 0;

    bool operator==(const SourceRange&) const = default;
};

/// A stretch that is the same in both works, but for names, literals, layout and comments.
struct SourceMatch {
    SourceRange first;
    SourceRange second;
    /// Without those that are discounted.
    std::size_t tokens = 0;

    bool operator==(const SourceMatch&) const = default;
};

struct SimilarPair {
    /// Indices into the works. The first is never an earlier work.
    std::size_t first = 0;
    std::size_t second = 0;
    /// From 0 to 1. It ranks the pairs, and is no probability.
    double score = 0;
    /// How much of each work the matches cover, of what is not discounted.
    double first_share = 0;
    double second_share = 0;
    std::size_t matched_tokens = 0;
    /// In the order of the first work. No two overlap on either side.
    std::vector<SourceMatch> matches{};
    /// Starter code and what most works share, in order. It may lie within a match.
    std::vector<SourceRange> first_discounted{};
    std::vector<SourceRange> second_discounted{};

    bool operator==(const SimilarPair&) const = default;
};

/// The pairs that are worth a look, best first, and the same for any number of jobs.
std::vector<SimilarPair> find_similar(const std::vector<Document>& documents,
                                      const SimilarityOptions& options, const std::stop_token& stop);

/// The file as it is compared and shown: UTF-8 whose lines end in "\n". Empty for a file that is not text.
std::string source_text(const File& file);

}  // namespace grader::course
