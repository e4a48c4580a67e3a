// This file reads cases that other test runners keep as files, for an exercise that lists none of its own.
#pragma once

#include "problem/formats/exercise/cases.hpp"

namespace grader::problem {

/// Returns whether the file is the one by which a case of either layout is known.
bool starts_a_case(const File& file, const Files& all);

/// Reads a case from each file NAME.run, as the projects of the textbook OSTEP have them, and from each
/// folder with the files `input` and `output`, as Gradescope's sample diff_general has them.
std::vector<ListedTest> read_case_layouts(CaseFiles& files, const std::filesystem::path& root);

}  // namespace grader::problem
