// Everyone who gets a row: all of the roster, and whoever else handed in.
#pragma once

#include "course/assignment.hpp"
#include "course/downloads/hand_ins.hpp"

namespace grader::course {

struct Student {
    std::string id;
    std::string name;
    /// The id, as far as a file can be called so. No two students have the same, in any letter case.
    std::string file_name{};
    const Person* person = nullptr;
    /// Its claim is empty if nothing was handed in.
    HandIn hand_in{};
    /// In a group, the index of the member whose `hand_in` has the uploads. The others' has only the claim.
    std::optional<std::size_t> hands_in_with{};
    /// By the roster or an override.
    std::optional<Instant> submitted{};
    std::optional<Instant> extended_deadline{};
    std::vector<const Override*> overrides{};
    /// Whether `submitted` is only the end of the day on which the student handed in.
    bool is_date_alone = false;
};

/// In the roster's order, and then by name. `roster` may be null.
std::vector<Student> list_students(std::vector<HandIn> hand_ins, const Roster* roster,
                                   Diagnostics& diagnostics, const Words& problem_ids = {});

/// Gives each student their time from the roster, their extension and their overrides. One for nobody is an
/// error, unless `is_whole_class` is false.
void apply_assignment(std::vector<Student>& students, const Assignment& assignment, const Roster* roster,
                      bool is_whole_class, Diagnostics& diagnostics);

}  // namespace grader::course
