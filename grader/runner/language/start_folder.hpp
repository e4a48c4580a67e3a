// This file finds the working folder from which a program's author ran it, going by relative paths in the
// source such as "../data/x".
#pragma once

#include <string>

#include "base/bundle.hpp"
#include "runner/language/recipe.hpp"

namespace grader::runner {

struct StartFolder {
    /// The name is that of a submission's folder such as "src/", or of a new folder such as "build/". An
    /// empty name means the top.
    std::string name{};
    /// This is true if the source's paths show that the author was in this folder.
    bool is_certain = false;
};

/// Returns the folder from which the most paths in the sources lead to files of the submission. `start` is
/// the source in which the program starts. For "../data/x", that is "src/" if the program starts in
/// "src/main.py". It is "build/" if the program starts in "main.cpp", as an IDE would run that program.
StartFolder start_folder_of(const Files& files, const std::string& start, const Recipe& recipe);

/// Returns whether the script `start` has to run in its own folder. That is so if it looks up its own path,
/// and nothing shows that its author ran it from elsewhere. It may then reach one file both by "words.txt"
/// and by a path from `__file__`.
bool runs_in_own_folder(const Files& files, const std::string& start, const Recipe& recipe);

}  // namespace grader::runner
