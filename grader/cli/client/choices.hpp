// Which problem and language a submission is for. A wrong guess costs a team time, so doubt is an error.
#pragma once

#include "base/bundle.hpp"
#include "base/files.hpp"

namespace grader::cli::client {

/// A contest, a problem or a language.
struct NamedObject {
    std::string id;
    std::string name{};
    std::string label{};
    /// Without their dots.
    std::vector<std::string> extensions{};
};

// All throw InputError.

/// By its id, label or name, in any case.
NamedObject listed_as(const std::vector<NamedObject>& all, const std::string& typed, const char* flag);
/// By the names of the paths, and of the folders that they lie in.
NamedObject problem_of(const std::vector<fs::path>& paths, const std::vector<NamedObject>& problems);
/// Each file's is the first that has its ending, and they must agree.
NamedObject language_of_files(const Files& files, const std::vector<NamedObject>& languages);

}  // namespace grader::cli::client
