// This header finds out which unit-test frameworks and build tools exercises can use here, for `doctor`.
#pragma once

#include "base/json.hpp"
#include "cli/runtime.hpp"

namespace grader::cli {

struct FrameworkCheck {
    std::string name;
    /// Each sentence names something that is missing, and says how to get it.
    Words lacks;
};

std::vector<FrameworkCheck> check_frameworks(Runtime& runtime);

std::string render_frameworks(const std::vector<FrameworkCheck>& checks, const Style& style);
json::array json_of(const std::vector<FrameworkCheck>& checks);

}  // namespace grader::cli
