// This file prepares submissions and their results for the templates.
#pragma once

#include "server/request_context.hpp"

namespace grader::server::pages {

struct ShownVerdict {
    /// The name of a CSS class in page.css.
    std::string tone;
    /// Text such as "wrong answer" or "40 points".
    std::string words;
};

/// Describes a judging's result. Only the jury is told of a judge error; everyone else sees "pending".
ShownVerdict shown_verdict(const contest::ContestState& state, const contest::Judging& judging,
                           bool is_for_jury);
json::object verdict_values(const contest::ContestState& state, const contest::Judging& judging,
                            bool is_for_jury);

/// Returns the values for one row of the template "submission_list".
json::object submission_values(const contest::ContestLanguages& languages, const contest::ContestState& state,
                               const contest::ContestSubmission& submission, bool is_for_jury);

/// Renders the team's latest submissions as a table. An empty `problem_id` selects all problems.
std::string team_submissions_markup(const RequestContext& context, const contest::ContestState& state,
                                    const std::string& team_id, const std::string& problem_id,
                                    std::size_t limit);

/// Returns the values for the template "tests". Unless `link` is empty, each failed test links to
/// "LINK/NUMBER".
json::array test_values(const std::vector<problem::TestResult>& tests, bool opens_all,
                        const std::string& link = {});

/// Renders the message, the groups and the tests for the jury. `link` is passed to test_values().
std::string judgement_markup(const Mount& mount, const problem::Judgement& judgement,
                             const std::string& link);

}  // namespace grader::server::pages
