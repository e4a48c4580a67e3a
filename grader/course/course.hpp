// The area `course` turns a class's hand-ins into grades and feedback.
//
// downloads/ sorts the files by student, and students.hpp joins the hand-ins with the roster. Then, for each
// student, downloads/unpacking.hpp reads the files, selection/ finds the program for each problem, and
// points.hpp turns the judgements and the marks/ into a grade. A result reaches its student only through
// feedback/student_view.hpp. grading.hpp runs these steps.
#pragma once

#include "course/grading.hpp"
#include "course/reports/class_reports.hpp"
