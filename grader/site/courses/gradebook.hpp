// This file gathers a term's grades, from the server's database and from folders that `grade` wrote.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "course/term/term_gradebook.hpp"
#include "site/courses/course_service.hpp"
#include "site/site_folder.hpp"

namespace grader::site {

/// Returns the gradebook of these students. It points into the view's course.
course::TermGradebook served_gradebook(const CourseView& view, const std::vector<std::size_t>& students);
/// Warns of the hand-ins of people who are no longer in the course, since the gradebook leaves those out.
void warn_of_former_students(const CourseView& view, const contest::Repository& people,
                             Diagnostics& warnings);

struct GradebookSources {
    fs::path course_folder;
    /// This replaces the default state folder, unless it is empty.
    fs::path state{};
    /// Each is a path, or "ID=PATH" for the assignment ID.
    Words graded_folders{};
};

/// Reads a course's grades without a running server, and calls `use` with them. Each assignment comes from
/// the folder that `grade` wrote for it, or else from the server's database. An assignment that has neither
/// is left blank. Throws InputError.
void read_stored_gradebook(const GradebookSources& sources, Diagnostics& warnings,
                           const std::function<void(const course::TermGradebook&)>& use);

}  // namespace grader::site
