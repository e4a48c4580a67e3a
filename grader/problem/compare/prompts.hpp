// This file implements the flag ignore_prompts, whose rule docs/formats.md states.
//
// The answer is never searched for in the output. Prompts and labels are recognised by their form, and all
// that remains must equal the answer. So a program gains nothing by printing several candidates.
#pragma once

#include "problem/compare/compare.hpp"

namespace grader::problem {

inline constexpr const char* ignore_prompts_flag = "ignore_prompts";
/// A larger output is compared as if the flag were not set.
inline constexpr Bytes max_prompted_output = 1 * MiB;
/// A test's message ends in this line if the flag is not set, and would have made the test pass.
inline constexpr const char* only_prompts_differ = "the output is right, apart from its prompts and labels";

/// Returns how the output differs from the answer once its prompts and labels are left out, or nothing if it
/// is accepted. `input` shows which values merely repeat the input, and may be empty.
std::optional<Difference> compare_without_prompts(std::string_view input, std::string_view answer,
                                                  std::string_view output, const CompareOptions& options);

/// Compares as the default output validator does, with or without ignore_prompts.
std::optional<Difference> check_output(const Blob& input, const Blob& answer, const Blob& output,
                                       const CompareOptions& options);

}  // namespace grader::problem
