// Passes quickly over the tokens that match, whatever the white space between them.
#pragma once

#include "problem/compare/compare.hpp"

namespace grader::problem {

/// Places in both texts, at the end of the same token or at the start.
struct Places {
    Bytes answer = 0;
    Bytes output = 0;
};

/// Stops just before the first tokens that do not match, or when either text has no more.
Places fast_forward(const Blob& answer, const Blob& output, Places start, const CompareOptions& options,
                    const CompareTuning& tuning);

}  // namespace grader::problem
