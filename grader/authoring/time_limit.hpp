// A time limit as the package formats derive it, from the example submissions' times.
#pragma once

#include "judge/judge.hpp"
#include "judge/reports/report.hpp"
#include "problem/package/package.hpp"

namespace grader::authoring {

/// An example that can be judged.
struct LabelledSubmission {
    runner::Submission submission;
    std::optional<problem::Expectation> expectation;
    bool is_accepted = false;

    bool bounds(problem::Bound bound) const;
};

/// Those that cannot be read, or are in no known language, get a warning instead.
std::vector<LabelledSubmission> read_labelled_submissions(const problem::Package& package,
                                                          const runner::Languages& languages,
                                                          Diagnostics& findings);

/// Judges the examples that have a policy. Both maps go by the index in `examples`.
std::map<std::size_t, problem::Judgement> judge_examples(const problem::Problem& problem,
                                                         const std::vector<LabelledSubmission>& examples,
                                                         const std::map<std::size_t, judge::Policy>& policies,
                                                         const judge::JudgeContext& tools,
                                                         judge::Observer& observer,
                                                         const std::stop_token& stop);

/// Judges the examples that bound the limit from below, with no tight limit, and sets the problem's from
/// their times. Returns their judgements by their index in `examples`; those hold under the new limit too.
std::map<std::size_t, problem::Judgement> derive_time_limit(
    problem::Problem& problem, const problem::Timing& timing, const std::vector<LabelledSubmission>& examples,
    const judge::Policy& policy, const judge::JudgeContext& tools, judge::Observer& observer,
    const std::stop_token& stop);

/// The slowest that must pass and the fastest that must not, where there are any.
judge::TimeMargins time_margins(const std::vector<LabelledSubmission>& examples,
                                const std::map<std::size_t, problem::Judgement>& judgements,
                                const problem::Timing& timing);

}  // namespace grader::authoring
