#pragma once

#include "judge/judge.hpp"
#include "judge/reports/report.hpp"
#include "problem/package/package.hpp"

namespace grader::authoring {

/// Checks that the inputs are valid, that generated data is what the manifest says, and that each example
/// submission does as labelled. Fills in the report's findings and submissions. Throws InputError.
void verify(const problem::Package& package, judge::Policy policy, judge::ProblemReport& report,
            const judge::JudgeContext& context, judge::Observer& observer, const std::stop_token& stop);

}  // namespace grader::authoring
