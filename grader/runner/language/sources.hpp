// This file prepares a submission's files for its compiler, and finds where the program starts.
#pragma once

#include "runner/language/recipe.hpp"
#include "runner/language/submission.hpp"

namespace grader::runner {

struct PreparedSources {
    Files files;
    /// The compiler is given these sources, each as "./name".
    Words source_names{};
    /// This list has "-xc" and then the C sources of a C++ program. It is empty if there are none.
    Words c_sources{};
    /// A compiler may have to look for headers and modules in these subfolders, each given as "./name".
    Words folders{};
    std::string entry_point{};
    /// This text says why there is no entry point. It is reported only if the compiler has no complaint of
    /// its own.
    std::string entry_point_fault{};
    /// This is true if the main method has a form that Java 25 introduced. `entry_point_fault` then holds
    /// only for an older Java.
    bool needs_java_25 = false;
};

PreparedSources prepare_sources(const Submission& submission, const Recipe& recipe);

/// Returns the file to start in, for a language that starts in a file. The name is empty if that file cannot
/// be determined.
std::string main_file_of(const Submission& submission, const Recipe& recipe);

/// Returns whether every source starts by including `header`, so that precompiling the header changes
/// nothing.
bool all_start_by_including(const PreparedSources& sources, const Recipe& recipe, const std::string& header);

}  // namespace grader::runner
