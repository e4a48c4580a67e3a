// This file determines from a program's name and source whether the program takes part in judging.
#pragma once

#include <string>
#include <string_view>

#include "base/files.hpp"
#include "base/text.hpp"

namespace grader::problem {

/// The part that a program seems to play in judging. Solutions, generators and input validators play `none`.
enum class ProgramRole { none, checker, interactor, grader, test_script };

/// Returns whether the file is a source, a script or an executable in a common language.
bool is_program_file(const fs::path& path);

/// Returns the role that a program announces: by its name (`check.py`), by its folder's name
/// (`checker/main.py`), or by the signs of a checker protocol in its source. `file` is relative to `root`.
ProgramRole announced_role(const fs::path& root, const fs::path& file);

/// Returns whether the file's whole name is a usual one for a checker, whatever its extension is.
bool is_named_as_checker(const fs::path& file);

/// Returns whether a program could be a checker, whatever its name and protocol are. A solution needs only
/// standard input, but a checker needs two texts, and so has to read a file. The result is true wherever that
/// cannot be ruled out, unless the program is named as a generator or a solution. `file` is relative to
/// `root`.
bool may_be_a_checker(const fs::path& root, const fs::path& file);

/// Splits a name into lower-case words. For example, "myChecker_2" gives "my" and "checker".
Words words_of_name(std::string_view name);

/// Returns whether `word` is in `list`, which has a space before and after each word: " in ans ".
bool is_listed_in(std::string_view list, const std::string& word);

/// Returns whether the file has one of the `endings`, which are listed in lower case: " .in .ans ".
bool has_ending(const fs::path& file, std::string_view endings);

}  // namespace grader::problem
