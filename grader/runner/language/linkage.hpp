// In C, and in languages such as Java or Go, a source can use another without naming its file. This file
// finds the names through which sources may be linked.
#pragma once

#include <set>
#include <string>

#include "runner/language/recipe.hpp"

namespace grader::runner {

struct Linkage {
    /// These are the functions, types and variables at the top level of a source that has no main function.
    std::set<std::string> offered;
    /// These are the names that the source calls, takes members of or declares, and does not define.
    std::set<std::string> needed;

    bool needs(const Linkage& other) const;
};

/// Both sets are empty for a language in which a source must import the files that it uses.
Linkage linkage_of(const File& source, const Recipe& recipe);

}  // namespace grader::runner
