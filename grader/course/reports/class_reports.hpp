// This file renders a graded class in the forms that its instructor gets.
#pragma once

#include "course/grading.hpp"
#include "judge/reports/report.hpp"

namespace grader::course {

struct ClassReport {
    const ClassToGrade& group;
    const GradedClass& graded;
    judge::SandboxReport sandbox;
};

/// Returns one line that says why a student has no score, and whatever else the instructor should know.
std::string note_on_student(const ClassReport& report, std::size_t student);

struct Spread {
    /// The totals are in ascending order.
    std::vector<Rational> totals;
    std::string mean;
    std::string median;
};
Spread spread_of(const GradedClass& graded);

std::string grades_csv(const ClassReport& report);
/// Returns the grades and the feedback to upload to Canvas or Moodle, if the hand-ins or the roster came from
/// that platform. `folder` is the output folder.
Files platform_imports(const ClassReport& report, const fs::path& folder, Diagnostics& warnings);
std::string results_json(const ClassReport& report, const std::vector<Diagnostic>& diagnostics);
std::string class_page(const ClassReport& report, const std::vector<Diagnostic>& diagnostics);
/// Renders the table for the terminal. For a large class, the table has only the students without a grade,
/// unless `everyone` is true.
std::string class_summary(const ClassReport& report, bool everyone, const Style& style);

}  // namespace grader::course
