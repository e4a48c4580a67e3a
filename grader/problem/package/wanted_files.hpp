// This file picks the files of a hand-in that an exercise wants, and names them as the exercise does.
#pragma once

#include <optional>
#include <string>

#include "problem/exercise.hpp"

namespace grader::problem {

struct WantedFiles {
    /// Holds the wanted files, and the other files that they mention, such as a helper module.
    Files files{};
    /// For each of `files`, this is its index among the hand-in's files.
    std::vector<std::size_t> origins{};
    /// This text says which different files could equally be one wanted file. It is empty if there are none.
    std::string ambiguity{};
};

/// Finds a wanted file in any folder of the hand-in, also if the case of its letters differs. A file that
/// would replace or configure the instructor's tests is never taken.
WantedFiles take_wanted_files(const Exercise& exercise, const Files& handed);

/// Returns whether the exercise asks for a file of this name, which is thus more than a helper.
bool is_wanted(const Exercise& exercise, const std::string& name);

/// Returns the first wanted name that has the extension of `name`, or else `name` itself.
std::string wanted_name_for(const Exercise& exercise, const std::string& name);

/// Returns a sentence such as "the hand-in has no bowling.py", or nothing if no wanted file is lacking.
std::optional<std::string> lacking_files_note(const Exercise& exercise, const Files& files);

}  // namespace grader::problem
