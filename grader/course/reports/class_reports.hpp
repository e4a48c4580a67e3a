// A graded class, in the forms that its instructor gets.
#pragma once

#include "course/grading.hpp"
#include "judge/reports/report.hpp"

namespace grader::course {

struct ClassReport {
    const ClassToGrade& group;
    const GradedClass& graded;
    judge::SandboxReport sandbox;
};

/// Why there is no score, and whatever else the instructor should know of this row, on one line.
std::string note_on_student(const ClassReport& report, std::size_t student);

struct Spread {
    /// In ascending order.
    std::vector<Rational> totals;
    std::string mean;
    std::string median;
};
Spread spread_of(const GradedClass& graded);

std::string grades_csv(const ClassReport& report);
/// The files to import into Canvas and Moodle, by their names, as far as the class came from there.
Files platform_imports(const ClassReport& report, Diagnostics& warnings);
std::string results_json(const ClassReport& report, const std::vector<Diagnostic>& diagnostics);
std::string class_page(const ClassReport& report, const std::vector<Diagnostic>& diagnostics);
/// For the terminal. Of a large class it lists only those without a grade, unless `everyone` is wanted.
std::string class_summary(const ClassReport& report, bool everyone, const Style& style);

}  // namespace grader::course
