// This file finds the tests of a Hydro problem whose settings list none.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace grader::problem {

struct HydroFiles {
    std::string input;
    std::string output;
    std::int64_t number = 0;
    std::int64_t subtask = 1;
    /// Whether the name gives a subtask, as "a2-1.in" does.
    bool is_in_subtask = false;
};

/// Returns the inputs that have an output, in natural order.
std::vector<HydroFiles> find_hydro_tests(const fs::path& folder);

}  // namespace grader::problem
