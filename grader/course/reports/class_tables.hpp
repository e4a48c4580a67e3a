// The large tables of the instructor's page, as markup. A template would take seconds over them.
#pragma once

#include "course/reports/class_reports.hpp"

namespace grader::course {

std::string link_to_feedback(const Student& student);
std::string table_of_grades(const ClassReport& report);
/// A row for each student, and a column for each test.
std::string grid_of_tests(const ClassReport& report, std::size_t task);

}  // namespace grader::course
