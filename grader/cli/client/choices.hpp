// Which problem and language a submission is for. A wrong guess costs a team time, so doubt is an error.
#pragma once

#include "base/bundle.hpp"
#include "base/files.hpp"

namespace grader::client {

/// A contest, a problem or a language.
struct Listed {
    std::string id;
    std::string name{};
    std::string label{};
    /// Without their dots.
    std::vector<std::string> extensions{};
};

// All throw InputError.

/// By its id, label or name, in any case.
Listed listed_as(const std::vector<Listed>& all, const std::string& typed, const char* flag);
/// By the names of the paths, and of the folders that they lie in.
Listed problem_of(const std::vector<fs::path>& paths, const std::vector<Listed>& problems);
/// Each file's is the first that has its ending, and they must agree.
Listed language_of_files(const Files& files, const std::vector<Listed>& languages);

}  // namespace grader::client
