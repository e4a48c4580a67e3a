// This file declares the hot loops of the comparison. There is a portable version, and one with vector
// instructions.
//
// The loops work on squeezed text, in which each token is followed by exactly one space.
#pragma once

#include <string_view>

#include "problem/compare/tolerance.hpp"

namespace grader::problem {

/// The loops may read and write this many bytes beyond the end of a squeezed text.
inline constexpr std::size_t squeezed_slack = 64;

struct Kernels {
    /// Writes `text` to `out` in squeezed form, and returns the end of what it wrote. The text must not start
    /// in the middle of a token.
    char* (*squeeze)(std::string_view text, bool lowers_case, char* out);
    /// Removes the identical tokens from the start of both texts.
    void (*skip_same_tokens)(std::string_view& answer, std::string_view& output);
    /// Removes the numbers that are well within the tolerance from the start of both texts. The loop may stop
    /// early, at any token.
    void (*skip_close_numbers)(std::string_view& answer, std::string_view& output,
                               const Tolerance& tolerance);
};

const Kernels& portable_kernels();
/// Returns null if this processor lacks the instructions.
const Kernels* vector_kernels();

/// Squeezes a byte at a time. The vector loop uses this for the last few bytes, which do not fill a vector.
char* squeeze_bytes(std::string_view text, bool follows_token, bool lowers_case, char* out);
/// Removes the whole tokens within the first `same` bytes, which must be identical in both texts.
void skip_whole_tokens(std::string_view& answer, std::string_view& output, std::size_t same);

}  // namespace grader::problem
