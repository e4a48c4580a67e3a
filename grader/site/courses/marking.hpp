// This file has what staff do to a student's grade: rubric points, comments, extensions, and releasing the
// marks. In an assignment for groups, each of these is for the student's whole group.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "contest/actions/actor.hpp"
#include "site/courses/course_service.hpp"

namespace grader::site {

/// Names one student's work on one assignment.
struct WorkKey {
    std::string assignment_id;
    std::string account_id;
};

struct RubricEntry {
    std::string item;
    /// The points and the comment are as they were typed. If both are empty, the item is not marked.
    std::string points;
    std::string comment;
    /// This is the id of the item's mark on the page that was sent, or 0. A mark that has changed since is a
    /// Conflict.
    Id seen = 0;
};

void mark_rubric(CourseService& service, const contest::Viewer& staff, const WorkKey& key,
                 const std::vector<RubricEntry>& entries);

struct Comment {
    std::string task_id;
    std::string text;
    /// These points are added to the problem's, as in "-2". They may be empty.
    std::string points{};
    /// A comment with points always waits until the marks are released.
    bool is_sent_now = false;
    /// The line is 0 for a comment on the whole program.
    std::string file{};
    Id line = 0;
};

/// Gives the comment to the authors of each hand-in. Returns how many students got it.
std::size_t add_comment(CourseService& service, const contest::Viewer& staff,
                        const std::string& assignment_id, const std::vector<Id>& hand_ins,
                        const Comment& comment);
void remove_mark(CourseService& service, const contest::Viewer& staff, const WorkKey& key, Id mark_id);

/// An empty `deadline` removes the extension that was given here.
void set_extension(CourseService& service, const contest::Viewer& staff, const WorkKey& key,
                   const std::string& deadline);
void set_marks_released(CourseService& service, const contest::Actor& staff, const std::string& assignment_id,
                        bool is_released);

}  // namespace grader::site
