// This file reads back the results in a folder that `grade` wrote, for a term's gradebook.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "course/assignment.hpp"
#include "course/term/term.hpp"

namespace grader::course {

struct GradedStudent {
    std::string id;
    std::string name;
    /// The group is empty for a student who handed in alone.
    std::string group{};
    std::optional<Timestamp> submitted{};
    /// The attempts have the points that the tests earned, before any mark or override.
    std::vector<Attempt> attempts{};
};

bool is_graded_folder(const fs::path& folder);
/// Returns the folders that `grade` wrote for an assignment in the usual places: any folder within the
/// assignment's own, and one that is named after the assignment within any folder of the course's.
std::vector<fs::path> find_graded_folders(const fs::path& course_folder, const std::string& assignment_id);
/// Returns the name of the assignment that was graded. Throws InputError.
std::string name_of_graded_assignment(const fs::path& folder);

/// Reads the results, and gives each of the assignment's tasks the worth that it had. Throws InputError if
/// the problems, their points or the deadline have changed since.
std::vector<GradedStudent> read_graded_folder(const fs::path& folder, Assignment& assignment);

}  // namespace grader::course
