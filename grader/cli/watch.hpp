#pragma once

#include <functional>
#include <stop_token>
#include <vector>

#include "base/files.hpp"

namespace grader::cli {

/// Calls `work` now, and again whenever a file in or beneath `paths` changes, other than `own_outputs`. A
/// change cancels the call that is under way. The function ends only by throwing Cancelled.
[[noreturn]] void repeat_on_change(const std::vector<fs::path>& paths,
                                   const std::vector<fs::path>& own_outputs, const std::stop_token& stop,
                                   const std::function<void(const std::stop_token&)>& work);

}  // namespace grader::cli
