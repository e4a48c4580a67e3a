// This file skips quickly over the tokens that match, whatever the white space between them is.
#pragma once

#include "problem/compare/compare.hpp"

namespace grader::problem {

/// Holds an offset in each text. Both offsets are just after corresponding tokens, or both are 0.
struct Places {
    Bytes answer = 0;
    Bytes output = 0;
};

/// Returns the places just before the first tokens that do not match, or where one text runs out of tokens.
Places fast_forward(const Blob& answer, const Blob& output, Places start, const CompareOptions& options,
                    const CompareTuning& tuning);

}  // namespace grader::problem
