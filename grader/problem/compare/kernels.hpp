// The loops that comparing spends its time in, for any processor and for those with vector instructions.
//
// They work on squeezed text, in which each token is followed by exactly one space.
#pragma once

#include <string_view>

#include "problem/compare/tolerance.hpp"

namespace grader::problem {

/// This many bytes beyond the end of a squeezed text may be read and written.
inline constexpr std::size_t squeezed_slack = 64;

struct Kernels {
    /// Writes `text`, which starts with a token or white space, to `out`; returns the end of what it wrote.
    char* (*squeeze)(std::string_view text, bool lowers_case, char* out);
    /// Removes the tokens that are the same from the start of both.
    void (*skip_same_tokens)(std::string_view& answer, std::string_view& output);
    /// Likewise numbers that are well within the tolerance. It may stop at any token.
    void (*skip_close_numbers)(std::string_view& answer, std::string_view& output,
                               const Tolerance& tolerance);
};

const Kernels& portable_kernels();
/// Null if this processor lacks the instructions.
const Kernels* vector_kernels();

/// For the last few bytes, which do not fill a vector.
char* squeeze_bytes(std::string_view text, bool follows_token, bool lowers_case, char* out);
/// Given that the first `same` bytes are.
void skip_whole_tokens(std::string_view& answer, std::string_view& output, std::size_t same);

}  // namespace grader::problem
