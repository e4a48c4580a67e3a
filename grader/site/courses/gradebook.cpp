#include "site/courses/gradebook.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "contest/database/store.hpp"
#include "course/student_finder.hpp"
#include "course/term/graded_folder.hpp"
#include "site/courses/enrolment.hpp"
#include "site/courses/records.hpp"

namespace grader::site {
namespace {

/// An assignment whose results do not come from the server.
struct OfflineAssignment {
    course::Assignment assignment;
    /// The folder is empty for an assignment that has not been graded.
    fs::path folder{};
    /// The keys are indices into the course's students.
    std::map<std::size_t, course::GradedStudent> graded{};
    bool has_strangers = false;
    std::vector<course::Student> students{};

    course::Work work_of(std::size_t student) const {
        course::Work work{.assignment = &assignment,
                          .student = students[student],
                          .may_be_missing = !folder.empty() && !has_strangers};
        if (const auto found = graded.find(student); found != graded.end()) {
            work.attempts = found->second.attempts;
            // The files may have given an extension or a time since the folder was written.
            const std::optional<Timestamp> time =
                work.student.submitted ? work.student.submitted : found->second.submitted;
            if (!time || work.student.is_date_alone ||
                !(work.student.submitted || work.student.extended_deadline))
                return work;
            for (course::Attempt& attempt : work.attempts)
                attempt.lateness = course::lateness_of({time}, work.student.extended_deadline, assignment);
        }
        return work;
    }
};

/// Maps each assignment's id to the folder that the command line gives for it.
std::map<std::string, fs::path> given_folders(const LoadedCourse& course, const Words& arguments) {
    const Words& ids = course.settings.assignments;
    std::map<std::string, fs::path> folders;
    for (const std::string& argument : arguments) {
        const std::string before_sign = argument.substr(0, argument.find('='));
        const bool is_named = before_sign != argument && std::ranges::count(ids, before_sign) > 0;
        const fs::path path = is_named ? argument.substr(before_sign.size() + 1) : argument;
        const std::string name = course::name_of_graded_assignment(path);
        Words fitting = is_named ? Words{before_sign} : ids;
        if (!is_named)
            std::erase_if(fitting, [&](const std::string& id) {
                return course::load_assignment(course.folder / id).name != name;
            });
        if (fitting.size() != 1)
            throw InputError(
                path,
                fmt::format("has the grades of {}, and {} assignment of the course has that name",
                            in_quotes(name), fitting.empty() ? "no" : "more than one"),
                "say which is meant, as in hw01=" + path.native());
        if (!folders.emplace(fitting.front(), path).second)
            throw InputError(path, "is the second folder for " + fitting.front(), "give one");
    }
    return folders;
}

fs::path usual_folder(const LoadedCourse& course, const std::string& id, bool is_on_server) {
    const std::vector<fs::path> found = course::find_graded_folders(course.folder, id);
    if (found.size() + (is_on_server ? 1 : 0) > 1)
        throw InputError(found.front(),
                         fmt::format("has grades for {}, and so has {}", id,
                                     found.size() > 1 ? found[1].native() : "the server"),
                         fmt::format("move one away, or name the folder that counts, as in {}={}", id,
                                     found.front().native()));
    return found.empty() ? fs::path() : found.front();
}

/// Matches the folder's students to the course's, and adds those that the course does not have.
void match_students(OfflineAssignment& offline, LoadedCourse& course, Diagnostics& warnings) {
    std::vector<course::Student> known;
    known.reserve(course.students.size());
    for (const Member& member : course.students) known.push_back(member.student);
    course::StudentFinder finder(known, course.roster.get(), false);
    for (course::GradedStudent& graded : course::read_graded_folder(offline.folder, offline.assignment)) {
        const course::Student* found = finder.find(graded.id);
        const std::size_t index =
            found != nullptr ? static_cast<std::size_t>(found - known.data()) : course.students.size();
        if (found == nullptr && course.roster) {
            if (graded.attempts.empty()) continue;
            offline.has_strangers = true;
            warnings.warning(offline.folder, 0,
                             in_quotes(graded.id) + " is not on the roster, and so gets a row of their own",
                             "if they are on it, grade again with --roster");
        }
        if (found == nullptr) course.students.push_back({{graded.id, graded.name}});
        const std::string id = graded.id;
        if (!offline.graded.emplace(index, std::move(graded)).second)
            throw InputError(offline.folder,
                             fmt::format("has {} and another hand-in for {}", in_quotes(id),
                                         in_quotes(course.students[index].student.id)),
                             "grade again with --roster");
    }
}

/// Holds what a stored gradebook points into.
struct StoredCourse {
    /// Reads the course with what the server has stored, if it has been served.
    StoredCourse(const fs::path& course_folder, const fs::path& state) {
        const SiteLocation site = site_of_course(course_folder, state);
        Diagnostics unheard;
        const SitePart part = kind_of_folder(site.folder) == FolderKind::site
                                  ? site.part("courses", base_name(course_folder))
                                  : site.courses(unheard).front();
        if (!fs::exists(part.state_folder / course_database_name)) {
            if (!state.empty())
                throw InputError(state, "holds no state of this course",
                                 "give the folder that \"grader serve\" used");
            *course = {part.id, course_folder, course::read_course_settings(course_folder)};
            Diagnostics findings;
            read_course_roster(*course, findings);
            for (std::size_t index = 0; course->roster && index < course->roster->people.size(); ++index) {
                const course::Person& person = course->roster->people[index];
                course->students.push_back({{person.id, person.name, "", &person}});
            }
            course->findings = findings.all();
            return;
        }
        people.emplace(people_store.emplace(site.state_folder, contest::Store::Use::read));
        view = {course, store.emplace(part.state_folder, CourseStore::Use::read).read(), current_time()};
        *course = read_course({part, *people, people_store->secret(),
                               problem_store.emplace(site.state_folder / contest::problem_store_name),
                               *view.database})
                      .course;
    }

    std::optional<contest::Store> people_store;
    std::optional<contest::Repository> people;
    std::optional<jobs::ProblemStore> problem_store;
    std::optional<CourseStore> store;
    std::shared_ptr<LoadedCourse> course = std::make_shared<LoadedCourse>();
    CourseView view{};
    std::map<std::string, OfflineAssignment> offline;

    void add_offline_assignments(const Words& graded_folders, Diagnostics& findings) {
        const std::map<std::string, fs::path> given = given_folders(*course, graded_folders);
        for (const std::string& id : course->settings.assignments) {
            const bool is_on_server = view.database && has_hand_ins(*view.database, id);
            const fs::path folder =
                given.contains(id) ? given.at(id) : usual_folder(*course, id, is_on_server);
            if (folder.empty() && course->find(id) != nullptr) continue;
            if (folder.empty() && is_on_server)
                throw InputError(course->folder / id, "has problems that the server has not read yet",
                                 "read the files again on its Admin page");
            if (!course::is_assignment(course->folder / id))
                course->settings.yaml["assignments"].fail(in_quotes(id) + " has no assignment.yaml",
                                                          "take it off this list");
            OfflineAssignment& added =
                offline.emplace(id, OfflineAssignment{course::load_assignment(course->folder / id), folder})
                    .first->second;
            if (!folder.empty()) match_students(added, *course, findings);
            if (folder.empty())
                findings.warning(
                    course->folder / id, 0, "has not been graded, so it is left blank",
                    fmt::format("grade it with --output {}", (course->folder / id / "grades").native()));
        }
        for (auto& [id, added] : offline) {
            Words groups(course->students.size());
            for (const auto& [student, graded] : added.graded) groups[student] = graded.group;
            // The marks of an assignment without results would pass for its whole grade.
            if (!added.folder.empty())
                added.students = students_with_adjustments(*course, added.assignment, groups, findings);
            added.students.resize(course->students.size());
        }
    }
};

}  // namespace

course::TermGradebook served_gradebook(const CourseView& view, const std::vector<std::size_t>& students) {
    course::TermGradebook gradebook{view->settings.name, view->roster.get()};
    for (const std::shared_ptr<const ServedAssignment>& served : view->assignments)
        gradebook.columns.push_back({served->id, &served->assignment});
    for (const std::size_t student : students)
        gradebook.add(view->students[student].student, view->students[student].username,
                      record_of(view, student, Sight::staff).term);
    return gradebook;
}

void warn_of_former_students(const CourseView& view, const contest::Repository& people,
                             Diagnostics& warnings) {
    Words names;
    for (const Database::Row& row : rows_of(*view.database, "SELECT DISTINCT student FROM authors")) {
        if (view->by_account.contains(text_in(row, "student"))) continue;
        const contest::ReadView read_view = people.read();
        const contest::Account* account = read_view->accounts.get(text_in(row, "student"));
        names.push_back(account != nullptr ? account->username : "a removed account");
    }
    if (!names.empty())
        warnings.warning(view->folder, 0,
                         "the gradebook leaves out the hand-ins of those who are no longer in the course: " +
                             abridged(join(names, ", "), 500),
                         "if a username has changed, change it back");
}

void read_stored_gradebook(const GradebookSources& sources, Diagnostics& warnings,
                           const std::function<void(const course::TermGradebook&)>& use) {
    StoredCourse stored(sources.course_folder, sources.state);
    const LoadedCourse& course = *stored.course;
    Diagnostics findings;
    for (const Diagnostic& finding : course.findings) findings.add(finding);
    stored.add_offline_assignments(sources.graded_folders, findings);
    findings.throw_if_errors();
    if (stored.people) warn_of_former_students(stored.view, *stored.people, findings);
    for (const Diagnostic& finding : findings.all()) warnings.add(finding);

    const std::map<std::string, OfflineAssignment>& offline = stored.offline;
    course::TermGradebook gradebook{course.settings.name, course.roster.get()};
    for (const std::string& id : course.settings.assignments)
        gradebook.columns.push_back(
            {id, offline.contains(id) ? &offline.at(id).assignment : &course.find(id)->assignment});
    for (std::size_t student = 0; student < course.students.size(); ++student) {
        StudentRecord record =
            stored.view.database ? record_of(stored.view, student, Sight::staff) : StudentRecord();
        std::vector<course::Work> works;
        works.reserve(course.settings.assignments.size());
        for (const std::string& id : course.settings.assignments)
            works.push_back(offline.contains(id) ? offline.at(id).work_of(student)
                                                 : std::move(record.works[course.index_of(id)]));
        gradebook.add(course.students[student].student, course.students[student].username,
                      course::grade_term(course.settings, works, current_time()));
    }
    use(gradebook);
}

}  // namespace grader::site
