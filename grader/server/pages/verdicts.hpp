// Submissions and their results, as the pages show them.
#pragma once

#include "server/request_context.hpp"

namespace grader::server::pages {

struct ShownVerdict {
    /// A class of page.css.
    std::string tone;
    /// "wrong answer", or "40 points".
    std::string words;
};

/// Only the jury is told of a judge error.
ShownVerdict shown_verdict(const contest::ContestState& state, const contest::Judging& judging,
                           bool is_for_jury);
json::object verdict_values(const contest::ContestState& state, const contest::Judging& judging,
                            bool is_for_jury);

/// For the template "submission_list".
json::object submission_values(const contest::ContestLanguages& languages, const contest::ContestState& state,
                               const contest::ContestSubmission& submission, bool is_for_jury);

/// The team's latest, as a table. An empty `problem_id` is for all problems.
std::string team_submissions_markup(const RequestContext& context, const contest::ContestState& state,
                                    const std::string& team_id, const std::string& problem_id,
                                    std::size_t limit);

/// For the template "tests": all that a result says. Unless `link` is empty, a failed test links to `link`,
/// followed by "/" and its number.
json::array test_values(const std::vector<problem::TestResult>& tests, bool opens_all,
                        const std::string& link = {});

/// The message, the groups and the tests, as the jury sees them. `link` is for test_values().
std::string judgement_markup(const Mount& mount, const problem::Judgement& judgement,
                             const std::string& link);

}  // namespace grader::server::pages
