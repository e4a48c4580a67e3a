// A made-up class for tests and benchmarks. Everyone solves one task: read n positive numbers, and print how
// many are above the mean, the longest rising run, how many are prime, and the largest sum of digits.
#pragma once

#include <string>
#include <vector>

#include "course/similarity/similarity.hpp"

namespace grader::testing {

enum class MadeUpLanguage { c, cpp, java, python };

struct MadeUpSolution {
    MadeUpLanguage language = MadeUpLanguage::cpp;
    /// Seeds the algorithms, idioms and helpers. Solutions with different authors are independent.
    unsigned author = 0;
    /// Seeds the names, layout, comments and order of functions. The same author with another look is a copy.
    unsigned look = 0;
    /// Functions that nothing calls.
    unsigned dead_functions = 0;
    /// Statements that change nothing, spread among the others.
    unsigned dead_statements = 0;
    /// Whether the helpers have a file of their own.
    bool is_split = false;
};

Files made_up_files(const MadeUpSolution& solution);

struct MadeUpClass {
    std::vector<course::Work> works;
    /// The indices of each source and its copy, the smaller first.
    std::vector<std::pair<std::size_t, std::size_t>> planted;
};

/// `size` works, of which the last `copies` are disguised copies, each of another work. The languages take
/// turns.
MadeUpClass made_up_class(std::size_t size, std::size_t copies, const std::vector<MadeUpLanguage>& languages,
                          unsigned seed = 1);

}  // namespace grader::testing
