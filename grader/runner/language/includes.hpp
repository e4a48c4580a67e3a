// This file helps the sources of a program to find each other at compile time.
#pragma once

#include <set>
#include <string>

#include "runner/language/recipe.hpp"

namespace grader::runner {

/// Returns the file names, without their folders, of all #include lines. A source that is included must not
/// be compiled by itself as well.
std::set<std::string> included_names(const Files& files, const Recipe& recipe);

/// Returns the subfolders that hold sources or headers. The folders nearest to `start` come first, so that
/// the program's own header wins over an old copy in another folder.
Words folders_with_code(const Files& files, const std::string& start, const Recipe& recipe);

/// Rewrites a Go program's imports of its own module as relative imports, because Go builds without modules
/// here.
void make_module_imports_relative(Files& files, const Recipe& recipe);

}  // namespace grader::runner
