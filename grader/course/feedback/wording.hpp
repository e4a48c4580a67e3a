// This file has the plain words that the feedback uses for verdicts and points, and its advice.
#pragma once

#include "course/feedback/student_view.hpp"

namespace grader::course {

/// Returns a text like "passed" or "took too long".
std::string_view in_plain_words(problem::Verdict verdict);

/// Returns a text like "7.5 of 10", or "no score".
std::string out_of(const std::optional<Rational>& points, const std::optional<Rational>& worth);
/// Returns what stands in place of the points of a task that has none.
std::string instead_of_points(const ShownTask& task);
/// Returns a text like "7.5 of 10 points", or "no score".
std::string points_in_words(const std::optional<Rational>& points, const std::optional<Rational>& worth);
/// Returns a text like "0 of 2.5 points" or "worth no points", or an empty string if the test has no score.
std::string points_in_words(const ShownTest& test);

/// Returns what to try next, with a paragraph for each kind of failure. The advice depends only on what
/// `shown` already shows, and on the problem's limits.
Words advice_for(const ShownTask& shown, const problem::Limits& limits);

}  // namespace grader::course
