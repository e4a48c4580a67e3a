#pragma once

#include <string>
#include <vector>

#include "base/bundle.hpp"

namespace grader::runner {

/// This is the language code of a problem package's program that has its own `build` and `run` scripts.
inline constexpr const char* scripts_language = "scripts";

/// A Submission is the source of any program: a solution, but also a checker, a validator or a generator.
struct Submission {
    std::string name;
    Files files;
    /// If the language code is empty, the files' extensions decide.
    std::string language{};
    /// The entry point is a file or class name. If it is empty, grader finds it.
    std::string entry_point{};
    /// This names the submitter's own file among the files that a problem adds. The program starts there if
    /// nothing else decides.
    std::string own_file{};
    /// The compiler defines these macros, in a language whose recipe has a `macro_option`.
    std::vector<std::string> macros{};
    /// Whether a source that does not compile is tried again with the recipe's `older_standard`.
    bool may_be_older = false;
};

}  // namespace grader::runner
