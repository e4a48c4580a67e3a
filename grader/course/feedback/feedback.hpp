// This file renders a student's feedback as plain text and as a page.
#pragma once

#include "course/feedback/student_view.hpp"

namespace grader::course {

std::string feedback_text(const StudentView& view);
std::string feedback_page(const StudentView& view);
/// Renders the content of feedback_page(), for a page that has the styles of feedback.css. The heading has
/// the assignment, the student and the total.
std::string feedback_markup(const StudentView& view, bool has_heading);

/// These two functions render parts of feedback_text, which Gradescope shows separately.
std::string text_of_task(const ShownTask& task, bool with_tests);
std::string text_of_test(const ShownTest& test);
/// Returns a few lines for a platform's comment field.
std::string feedback_summary(const StudentView& view);

/// Returns the rows that lead to the total, or none if the total is just one problem's points.
std::vector<ShownStep> steps_to_total(const StudentView& view);

}  // namespace grader::course
