// How the sources of a program find each other at compile time.
#pragma once

#include <set>
#include <string>

#include "runner/language/recipe.hpp"

namespace grader::runner {

/// The file names, without folders, in all #include lines. A source among them is no unit of its own.
std::set<std::string> included_names(const Files& files, const Recipe& recipe);

/// The subfolders that hold sources or headers. Those near `start` come first, so that the program's own
/// header wins over an old copy.
Words folders_with_code(const Files& files, const std::string& start, const Recipe& recipe);

/// Go builds without modules here, so an import of the program's own module becomes a relative one.
void make_module_imports_relative(Files& files, const Recipe& recipe);

}  // namespace grader::runner
