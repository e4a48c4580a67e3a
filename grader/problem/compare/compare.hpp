// This is the default output validator of the ICPC problem package format.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/blob.hpp"
#include "base/text.hpp"
#include "problem/compare/tolerance.hpp"

namespace grader::problem {

struct CompareOptions {
    bool case_sensitive = false;
    bool space_change_sensitive = false;
    Tolerance tolerance;

    /// From the format's flags. Throws InputError, which names `origin`, for any that the format forbids.
    static CompareOptions parse(std::span<const std::string> flags, const std::string& origin = {});

    bool match(std::string_view answers_token, std::string_view outputs_token) const;
};

/// Changes the speed, and never the result.
struct CompareTuning {
    /// Where the processor has them.
    bool uses_vectors = true;
    /// Two pieces and their squeezed copies stay in a core's own cache.
    std::size_t piece_size = 64 * KiB;
};

/// Where the output first departs from the answer.
struct Difference {
    /// line 3: expected "4", got "5"
    std::string message;
    /// The lines that hold the difference, cut to a width around it.
    std::string answer_line;
    std::string output_line;
    /// The differing token within each.
    TextSpan answer_mark;
    TextSpan output_mark;
};

/// Nothing if the output is accepted.
std::optional<Difference> compare(const Blob& answer, const Blob& output, const CompareOptions& options,
                                  const CompareTuning& tuning = {});

}  // namespace grader::problem
