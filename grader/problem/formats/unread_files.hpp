// This file finds the files that say how to judge but that no loader reads. A package that has such a file is
// refused, because judging without it would be a guess.
#pragma once

#include <map>
#include <set>
#include <string>

#include "problem/package/package.hpp"

namespace grader::problem {

/// Returns whether the file is a document, a picture, a program, or a by-product of one of these.
bool is_note_or_program(const fs::path& path);

/// Returns whether the file is in a folder to which the ICPC formats give a meaning, such as submissions/.
bool is_in_package_folder(const std::string& file);

/// Returns the path, relative to `root`, of the solution that the caller names, or "" if it names none. That
/// file is a solution whatever it looks like.
std::string named_solution(const fs::path& root, const Answers& answers);

/// Reports the programs among `files` that announce themselves as checkers, interactors or graders, unless
/// the package has a checker or an interactor. This is enough for a package whose settings say how it is
/// judged. `files` are relative to the package's root.
void report_stray_programs(const Package& package, const std::set<std::string>& files,
                           Diagnostics& diagnostics);

/// Reports every program that may take part in judging, under any name and in any place. This is for a folder
/// that follows no specification. `files` are relative to the package's root, and hold no test files.
void report_unused_programs(const Package& package, const std::set<std::string>& files,
                            Diagnostics& diagnostics);

/// Reports the `files` that look like settings: by their extension, by their name, or because they are named
/// after a test. `tests` maps each test's name to the name of its missing answer file, or to "" if it has an
/// answer. The caller leaves the files that it reads out of `files`.
void report_unread_settings(const Package& package, const std::set<std::string>& files,
                            const std::map<std::string, std::string>& tests, Diagnostics& diagnostics);

}  // namespace grader::problem
