// This file generates the solutions of a made-up class of students, to test and benchmark the detection of
// copies. Every student solves one task: read n positive numbers, and print how many are above the mean, the
// length of the longest rising run, how many are prime, and the largest sum of digits.
#pragma once

#include <string>
#include <vector>

#include "course/similarity/similarity.hpp"

namespace grader::testing {

enum class MadeUpLanguage { c, cpp, java, python };

struct MadeUpSolution {
    MadeUpLanguage language = MadeUpLanguage::cpp;
    /// This seed chooses the algorithms, idioms and helper functions. Solutions with different authors are
    /// independent.
    unsigned author = 0;
    /// This seed chooses the names, layout, comments and order of functions. Two solutions with the same
    /// author and different looks are an original and its disguised copy.
    unsigned look = 0;
    /// The solution gets this many functions that nothing calls.
    unsigned dead_functions = 0;
    /// The solution gets up to this many statements that change nothing, spread among its other statements.
    unsigned dead_statements = 0;
    /// A split solution has its helper functions in a second file.
    bool is_split = false;
};

Files made_up_files(const MadeUpSolution& solution);

struct MadeUpClass {
    std::vector<course::Document> documents;
    /// Each pair has the index in `documents` of an original, and then the larger index of its copy.
    std::vector<std::pair<std::size_t, std::size_t>> planted;
};

/// Generates `size` solutions. The last `copies` of them are disguised copies, each of a different original.
/// The originals cycle through `languages`, and a copy has the language of its original.
MadeUpClass made_up_class(std::size_t size, std::size_t copies, const std::vector<MadeUpLanguage>& languages,
                          unsigned seed = 1);

}  // namespace grader::testing
