// Telling, among a heap of sources in one language, where programs start and which files belong to each.
#pragma once

#include "runner/language/recipe.hpp"

namespace grader::runner {

/// Whether a folder on the path is one in which people keep what they have given up on.
bool is_put_aside(const std::string& path);

/// As "test_sum.py", "SumTest.java" and "tests/sum.c" have, and "latest.c" has not.
bool has_name_of_a_test(const std::string& path);

/// Whether a source has the name and the signs of a unit test, and so is not where the program starts.
bool is_test_of_other_code(const File& source);

/// Those of `candidates` that no other source in `files` imports.
Words never_imported(Words candidates, const Files& files, const Recipe& recipe);

/// The sources at which a program could start, and which no other such source uses.
Words starting_files(const Files& files, const Recipe& recipe);

/// Whether a source has a main function. In a language that needs none, any source may be a program.
bool may_start_a_program(const File& source, const Recipe& recipe);

/// `start` and the sources and headers that it names, directly or through one another.
Files files_used_by(const File& start, const Files& files, const Recipe& recipe);

}  // namespace grader::runner
