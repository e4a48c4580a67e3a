// This file has what a course's pages and its API share: who may open what, paths, and parts of pages.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/pages/verdicts.hpp"
#include "server/request_context.hpp"
#include "site/courses/handing_in.hpp"
#include "site/courses/records.hpp"

namespace grader::server::pages {

bool is_staff(const RequestContext& context);

/// Returns the index of the assignment that the path names. Throws NotFound if the caller may not see it yet.
std::size_t visible_assignment(const RequestContext& context, const site::CourseView& view);
/// Returns the caller's own record, as a student sees it. Throws Forbidden for staff.
site::StudentRecord own_record(const RequestContext& context, const site::CourseView& view);

struct OpenedHandIn {
    site::Id id = 0;
    std::size_t assignment = 0;
    Timestamp time{};
};

/// Returns the hand-in that the path names. Throws NotFound unless the caller is staff or one of its authors.
OpenedHandIn openable_hand_in(const RequestContext& context, const site::CourseView& view);
/// Returns the request for the path's assignment, with the files and fields of a form.
site::HandInRequest hand_in_request(const RequestContext& context, http::Form& form);

/// Returns the key of the editor's draft for a task.
std::string draft_page_of(const std::string& course_id, const std::string& assignment_id,
                          const std::string& task_id);
bool is_draft_page_of_course(const RequestContext& context, const std::string& page);

std::string course_path(const RequestContext& context);
std::string assignment_path(const RequestContext& context, const std::string& assignment_id);
std::string marking_path(const RequestContext& context, const std::string& assignment_id,
                         const site::Member& member);

/// Makes a view with the course's styles, its heading, and for staff its tabs. Only a student's view is live.
View course_view(const RequestContext& context, const site::LoadedCourse& course,
                 const std::string& assignment_id, std::string name, std::string title);
json::array finding_values(const std::vector<Diagnostic>& findings, const fs::path& folder);

/// A grade as the record's sight shows it.
struct ShownGrade {
    std::optional<Rational> points{};
    std::optional<Rational> worth{};
    /// This is a text like "7.5 of 10" or "not handed in".
    std::string words{};
    std::string tone = "note";
    /// This says what the points leave out, and what else affects them.
    std::string note{};

    json::object values() const { return {{"words", words}, {"tone", tone}, {"note", note}}; }
};

ShownGrade shown_grade(const site::StudentRecord& record, std::size_t assignment);
/// Renders the hand-ins, newest first. Each links to `link` followed by its id. `task` selects one problem's.
std::string hand_ins_markup(const RequestContext& context, const site::StudentRecord& record,
                            std::size_t assignment, const std::string& link,
                            std::optional<std::size_t> task = {});
/// Renders an attempt's program with the comments on its lines.
std::string program_markup(const site::CourseView& view, const site::StudentRecord& record,
                           std::size_t assignment, std::size_t attempt);

/// One page of a list that the query's "find" narrows and its "skip" moves through.
struct ListPage {
    std::vector<std::size_t> indices{};
    /// The markup has the search field and the links to the other pages.
    std::string markup{};
};

/// `text_of` returns the text in which an entry is searched.
ListPage page_of_list(const RequestContext& context, std::size_t count,
                      const std::function<std::string(std::size_t)>& text_of);
ListPage page_of_students(const RequestContext& context, const site::LoadedCourse& course);
std::string shown_name(const site::Member& member);

}  // namespace grader::server::pages
