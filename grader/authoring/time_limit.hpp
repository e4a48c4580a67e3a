// This file derives a time limit from the example submissions' times, as the package formats do.
#pragma once

#include "judge/judge.hpp"
#include "judge/reports/report.hpp"
#include "problem/package/package.hpp"

namespace grader::authoring {

/// Holds an example submission that can be judged.
struct LabelledSubmission {
    runner::Submission submission;
    std::optional<problem::Expectation> expectation;
    bool is_accepted = false;

    bool bounds(problem::Bound bound) const;
};

/// Reads the examples. An example that cannot be read, or is in no known language, is left out with a
/// warning.
std::vector<LabelledSubmission> read_labelled_submissions(const problem::Package& package,
                                                          const runner::Languages& languages,
                                                          Diagnostics& findings);

/// Judges the examples that have an entry in `policies`. The keys of both maps are indices into `examples`.
std::map<std::size_t, problem::Judgement> judge_examples(const problem::Problem& problem,
                                                         const std::vector<LabelledSubmission>& examples,
                                                         const std::map<std::size_t, judge::Policy>& policies,
                                                         const judge::JudgeContext& context,
                                                         judge::Observer& observer,
                                                         const std::stop_token& stop);

/// Judges the examples that must run within the time limit, under a generous provisional limit, and sets the
/// problem's time limit from their times. Returns the judgements that also hold under the new limit, by their
/// index in `examples`.
std::map<std::size_t, problem::Judgement> derive_time_limit(
    problem::Problem& problem, const problem::Timing& timing, const std::vector<LabelledSubmission>& examples,
    const judge::Policy& policy, const judge::JudgeContext& context, judge::Observer& observer,
    const std::stop_token& stop);

/// Returns the slowest example that must pass, and the fastest that must be too slow, if there are any.
judge::TimeMargins time_margins(const std::vector<LabelledSubmission>& examples,
                                const std::map<std::size_t, problem::Judgement>& judgements,
                                const problem::Timing& timing);

}  // namespace grader::authoring
