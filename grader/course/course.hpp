// The area `course` turns a class's hand-ins into grades and feedback.
//
// hand_ins sorts the files by student, and students joins them with the roster. For each student in turn,
// unpacking reads the files, choosing finds the program for each problem, and points weighs the judgement.
// student_view is the one gate through which a result reaches its student. grading runs all that.
#pragma once

#include "course/grading.hpp"
#include "course/reports/class_reports.hpp"
