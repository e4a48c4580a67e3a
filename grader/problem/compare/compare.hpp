// This file implements the default output validator of the ICPC problem package format.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/blob.hpp"
#include "base/text.hpp"
#include "problem/compare/lines.hpp"
#include "problem/compare/tolerance.hpp"

namespace grader::problem {

struct CompareOptions {
    bool case_sensitive = false;
    bool space_change_sensitive = false;
    Tolerance tolerance;
    /// This is grader's own flag. check_output() obeys it, and compare() does not.
    bool ignores_prompts = false;
    /// This is grader's own flag too.
    LineRule lines = LineRule::none;

    /// Reads the format's flags. Throws InputError, which names `origin`, for a flag that the format forbids.
    static CompareOptions parse(std::span<const std::string> flags, const std::string& origin = {});

    bool match(std::string_view answers_token, std::string_view outputs_token) const;
};

/// These settings change the speed of comparing, and never its result.
struct CompareTuning {
    /// Whether to use vector instructions if the processor has them.
    bool uses_vectors = true;
    /// At this size, two pieces and their copies with normalised white space fit in a core's L2 cache.
    std::size_t piece_size = 64 * KiB;
};

/// Describes where the output first departs from the answer.
struct Difference {
    /// The message reads like: line 3: expected "4", got "5"
    std::string message;
    /// These are the lines that hold the difference, truncated to the text around it.
    std::string answer_line;
    std::string output_line;
    /// These marks give the place of the differing token in each line.
    TextSpan answer_mark;
    TextSpan output_mark;
};

/// Returns the first difference, or nothing if the output is accepted.
std::optional<Difference> compare(const Blob& answer, const Blob& output, const CompareOptions& options,
                                  const CompareTuning& tuning = {});

}  // namespace grader::problem
