// This file finds the programs of an olympiad's task, with the files that each of them uses.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/bundle.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "problem/package/package.hpp"

namespace grader::problem {

/// Says where the headers of a C or C++ program come from, besides the folder of the file that includes them.
struct IncludePath {
    std::vector<fs::path> folders{};
    /// These headers are not on disk. They count as being at the package's top.
    Files made{};
};

/// Returns the program that starts in `file`, with the headers and modules that it uses. A script in Python 2
/// is recognised.
ProgramSource task_program(const Package& package, const fs::path& file, const IncludePath& includes = {});

/// Returns whether the file is a program's source or executable, and not a header or a note.
bool is_task_program(const fs::path& file);

/// Returns the program at one of the `stems`, such as "check/checker", with any extension. A source is
/// preferred to a built program, which may be for another machine. Throws InputError if there are several
/// sources.
std::optional<fs::path> find_task_program(const fs::path& root, const Words& stems);

/// Returns the code of a source's language, going by its extension, or "" for a language that has no graders.
std::string language_of_source(const fs::path& file);

/// Adds a grader or a stub, with the `others` files that go with it, to every submission in its language.
/// Only the languages that have a grader are then allowed.
void add_grader(Package& package, const fs::path& grader, const std::vector<fs::path>& others);

/// Returns a solution. The files that the problem adds to it are left out.
ProgramSource task_solution(const Package& package, const fs::path& file, const IncludePath& includes = {});

}  // namespace grader::problem
