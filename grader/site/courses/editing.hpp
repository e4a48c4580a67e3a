// This file reads a course's files again, and changes them for an admin in the browser.
//
// The files are the only place that holds a course's settings, so what the browser changes can be committed
// to git. An edit is refused if the file has changed since its page showed it, and reading the files reports
// any line from the browser that has since been taken out.
#pragma once

#include <string>
#include <vector>

#include "base/bundle.hpp"
#include "site/courses/course_service.hpp"

namespace grader::site {

/// Reads the files, and serves the course by them. If this throws InputError, the course goes on as it was.
void reload_course(CourseService& service, const std::string& who);
/// Adds someone who has accepted an invitation, without reading the files again.
void add_invited_member(CourseService& service, const contest::Account& account, CourseRole role);

struct CourseFile {
    /// The path is relative to the course's folder.
    std::string name;
    std::string content{};
    /// A form sends this back, to say which version of the file it was made from.
    std::string digest{};
};

/// Returns a file as it is on the disk now. A missing file is empty.
CourseFile course_file(const CourseService& service, const std::string& name);
/// Returns the name of the assignment's YAML file. Throws NotFound unless course.yaml lists the assignment.
std::string assignment_file_name(const CourseService& service, const std::string& assignment_id);

/// Returns the file with these keys set to these YAML values. Throws RuleViolation if its layout does not
/// allow that.
CourseFile with_keys(const CourseService& service, CourseFile file,
                     const std::vector<std::pair<std::string, std::string>>& keys);

/// Writes the files and reads the course again. If that finds an error in them, the earlier files are put
/// back, and this throws RuleViolation. Throws Conflict if a file's digest is not that on the disk.
void edit_course_files(CourseService& service, const contest::Viewer& admin,
                       const std::vector<CourseFile>& edits);

struct NewAssignment {
    std::string id;
    std::string name;
    std::string deadline;
    /// Each zip is a problem's package.
    Files packages;
};

/// Adds an assignment as a draft, which students do not see.
void add_assignment(CourseService& service, const contest::Viewer& admin, const NewAssignment& typed,
                    const std::stop_token& stop);
/// Adds a problem to an assignment, or replaces the package of the problem that the zip is named after.
void add_package(CourseService& service, const contest::Viewer& admin, const std::string& assignment_id,
                 const File& zip, const std::stop_token& stop);
/// Does what `grader verify` does for each of the assignment's packages, and keeps the outcomes.
void verify_assignment(CourseService& service, const std::string& assignment_id, const std::stop_token& stop);

}  // namespace grader::site
