#pragma once

#include <string>

#include "base/bundle.hpp"

namespace grader::runner {

/// The language code of a package's own program that brings `build` and `run` scripts.
inline constexpr const char* scripts_language = "scripts";

/// The source of any program: a solution, but also a checker, a validator or a generator.
struct Submission {
    std::string name;
    Files files;
    /// A language code; empty to go by the files' endings.
    std::string language{};
    /// A file or class name; empty to find it.
    std::string entry_point{};
    /// The file to start in if nothing else tells: the submitter's own, among those that a problem adds.
    std::string own_file{};
};

}  // namespace grader::runner
