// This file fills in the parts of a package that both formats of exercises share.
#pragma once

#include "problem/formats/exercise/frameworks.hpp"
#include "problem/package/package.hpp"
#include "problem/package/statement_source.hpp"

namespace grader::problem {

/// Makes the package an exercise that has no tests yet. `settings_file` is named in later messages.
Exercise& start_exercise(Package& package, const fs::path& settings_file);

/// Sets the exercise's framework and language, and finds the test sources among its given files.
void set_framework(Exercise& exercise, const FrameworkTraits& framework);

/// Adds the solution that must pass every test.
void add_solution(Package& package, ProgramSource source);
/// Adds the starter code, which must lose points, and need not compile.
void add_starter(Package& package, ProgramSource source);
/// Adds a solution that must compile, and must lose points.
void add_wrong_solution(Package& package, ProgramSource source);

/// Returns the first of the Markdown files, beneath `root`, that exists.
Statements first_markdown_statement(const fs::path& root, const Words& names);

}  // namespace grader::problem
