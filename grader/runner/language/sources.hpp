// Getting a submission's files ready for its compiler, and finding where the program starts.
#pragma once

#include "runner/language/recipe.hpp"
#include "runner/language/submission.hpp"

namespace grader::runner {

struct PreparedSources {
    Files files;
    /// Those that the compiler is given, as "./name".
    Words source_names{};
    /// The parts in C, after the option that tells gcc so; empty if there are none.
    Words c_sources{};
    /// The subfolders in which a compiler may have to look for headers and modules, as "./name".
    Words folders{};
    std::string entry_point{};
    /// Why there is no entry point. It is told only if the compiler has no complaint of its own.
    std::string entry_point_fault{};
    /// The entry point has a main method in a newer form. The fault then holds only for an older Java.
    bool needs_java_25 = false;
};

PreparedSources prepare_sources(const Submission& submission, const Recipe& recipe);

/// The file to start in, for a language that starts in a file; empty if that cannot be told.
std::string main_file_of(const Submission& submission, const Recipe& recipe);

/// Whether every source starts by including `header`, so that a precompiled one changes nothing.
bool all_start_by_including(const PreparedSources& sources, const Recipe& recipe, const std::string& header);

}  // namespace grader::runner
