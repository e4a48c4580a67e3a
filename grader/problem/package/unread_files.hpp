// Files that say how to judge, and that nothing reads. To judge without them would be a guess.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "problem/package/package.hpp"

namespace grader::problem {

/// `endings` are in lower case, with a space before and after each: " .in .ans ".
bool has_ending(const fs::path& file, std::string_view endings);

/// Whether the file is a document, a picture, a program, or a by-product of one.
bool is_note_or_program(const fs::path& path);

/// Whether it lies in a folder that the ICPC formats give a meaning, such as submissions/ or statement/.
bool is_in_package_folder(const std::string& file);

/// Reports the checkers, interactors, graders and the like among `files`, which are relative to the root.
void report_unused_programs(const Package& package, const std::set<std::string>& files,
                            Diagnostics& diagnostics);

/// Reports those among `files` that look like settings: by their ending, their name, or because they are
/// named after one of `tests`. That maps a test's name to the name of its missing answer, or to nothing. The
/// caller leaves out the files that it reads.
void report_unread_settings(const Package& package, const std::set<std::string>& files,
                            const std::map<std::string, std::string>& tests, Diagnostics& diagnostics);

}  // namespace grader::problem
