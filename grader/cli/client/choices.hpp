// This header determines which problem and language a submission is for. A wrong guess costs a team penalty
// time, so each function throws InputError when in doubt.
#pragma once

#include "base/bundle.hpp"
#include "base/files.hpp"

namespace grader::cli::client {

/// This is a contest, a problem or a language, as the server lists it.
struct NamedObject {
    std::string id;
    std::string name{};
    std::string label{};
    /// A language's file extensions have no dot, as in "cpp".
    std::vector<std::string> extensions{};
};

/// Finds the object whose label, id or name is `typed`, in upper or lower case.
NamedObject listed_as(const std::vector<NamedObject>& all, const std::string& typed, const char* flag);
/// Finds the problem after which the files or their folder are named, as in "a.cpp" or "a/main.cpp".
NamedObject problem_of(const std::vector<fs::path>& paths, const std::vector<NamedObject>& problems);
/// Each file belongs to the first language that has its extension, and all files must belong to the same
/// language.
NamedObject language_of_files(const Files& files, const std::vector<NamedObject>& languages);

}  // namespace grader::cli::client
