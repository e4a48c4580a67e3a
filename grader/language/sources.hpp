// Getting a submission's files ready for its compiler, and finding where the program starts.
#pragma once

#include "language/recipe.hpp"
#include "model/submission.hpp"

namespace grader {

struct PreparedSources {
    Files files;
    /// Those that the compiler is given, as "./name".
    Words source_names{};
    std::string entry_point{};
    /// Why there is no entry point. It is told only if the compiler has no complaint of its own.
    std::string entry_point_fault{};
};

PreparedSources prepare_sources(const Submission& submission, const Recipe& recipe);

/// Whether every source starts by including `header`, so that a precompiled one changes nothing.
bool all_start_by_including(const PreparedSources& sources, const Recipe& recipe, const std::string& header);

}  // namespace grader
