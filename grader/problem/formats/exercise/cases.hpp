// This file reads the cases of an exercise whose tests are commands.
#pragma once

#include <set>

#include "base/yaml.hpp"
#include "problem/package/exercise_plan.hpp"

namespace grader::problem {

inline constexpr int highest_exit_status = 255;

/// Holds the instructor's files, and learns which of them belong to single cases.
class CaseFiles {
public:
    /// A file beneath `tests/` is also known by its name without that folder.
    explicit CaseFiles(Files files) : files_(std::move(files)) {}

    const Files& all() const { return files_; }
    /// Returns the file, or null if there is none. From now on, only a case that mentions the file gets it.
    const File* take(const std::string& name);
    /// Returns the files that a case's command or input names, and keeps them from all other cases.
    Files take_mentioned(std::string_view text);
    /// Returns the files that no case has taken.
    Files rest() const;

private:
    Files files_;
    std::set<std::string> taken_;
};

/// Returns a text file as Linux programs expect it, whichever system saved it. A binary file stays as it is.
std::string as_unix_text(const std::string& content);

/// Returns the name of a file beneath `tests/` without that folder, and any other name as it is.
std::string without_tests_folder(const std::string& name);

/// Reads the keys `points`, `show` and `time_limit`.
TestSettings read_test_settings(const Yaml& entry);

/// Reads the list `cases` of exercise.yaml.
std::vector<ListedTest> read_cases(const Yaml& list, CaseFiles& files, Diagnostics& diagnostics);

}  // namespace grader::problem
