// This file finds where programs start among many sources in one language, and which files each program uses.
#pragma once

#include "runner/language/recipe.hpp"

namespace grader::runner {

/// Returns whether the path leads through a folder of abandoned work, such as "old" or "backup".
bool is_put_aside(const std::string& path);

/// Returns true for "test_sum.py", "SumTest.java" and "tests/sum.c", and false for "latest.c".
bool has_name_of_a_test(const std::string& path);

/// Returns whether a source has the name and the content of a unit test, and so is not where the program
/// starts.
bool is_test_of_other_code(const File& source);

/// Returns the candidates that no other source in `files` imports.
Words never_imported(Words candidates, const Files& files, const Recipe& recipe);

/// Returns the sources in which a program could start, and which no other such source uses.
Words starting_files(const Files& files, const Recipe& recipe);

/// Returns whether a source has a main function. In a language that needs none, any source may start a
/// program.
bool may_start_a_program(const File& source, const Recipe& recipe);

/// Returns `start` and the sources and headers that it imports or includes, directly or transitively.
Files files_used_by(const File& start, const Files& files, const Recipe& recipe);

}  // namespace grader::runner
