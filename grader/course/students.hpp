// This file lists the students who get a row in the grades: everyone on the roster, and whoever else handed
// in.
#pragma once

#include "course/assignment.hpp"
#include "course/downloads/hand_ins.hpp"

namespace grader::course {

/// A mark is one row of marks.csv.
struct Mark {
    /// This is a task's id, a rubric item's id, or any other text. It may be empty.
    std::string item;
    std::optional<Rational> points{};
    std::string comment{};
    int line = 0;
    bool is_for_group = false;
};

struct Student {
    std::string id;
    std::string name;
    /// This is the id in a form that can name a file. No two students have the same file name, in any letter
    /// case.
    std::string file_name{};
    const Person* person = nullptr;
    /// The hand-in's claim is empty if the student handed in nothing.
    HandIn hand_in{};
    /// In a group, this is the index of the member whose `hand_in` has the uploads. The other members'
    /// `hand_in` has only the claim.
    std::optional<std::size_t> hands_in_with{};
    /// This time comes from the roster or from an override.
    std::optional<Timestamp> submitted{};
    std::optional<Timestamp> extended_deadline{};
    std::vector<const Override*> overrides{};
    /// This is true if only the day of handing in is known. `submitted` is then the end of that day.
    bool is_date_alone = false;
    std::vector<Mark> marks{};
};

/// Returns the students in the roster's order, followed by the others in the order of their names. `roster`
/// may be null.
std::vector<Student> list_students(std::vector<HandIn> hand_ins, const Roster* roster,
                                   Diagnostics& diagnostics, const Words& problem_ids = {});

/// Gives each student their hand-in time from the roster, their extension and their overrides. An extension
/// or override that names nobody is an error, unless `is_whole_class` is false.
void apply_assignment(std::vector<Student>& students, const Assignment& assignment, const Roster* roster,
                      bool is_whole_class, Diagnostics& diagnostics);

}  // namespace grader::course
