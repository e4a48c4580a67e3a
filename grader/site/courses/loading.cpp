#include "site/courses/loading.hpp"

#include <algorithm>

#include "base/blob.hpp"
#include "base/display.hpp"
#include "base/json.hpp"
#include "base/zip_writer.hpp"
#include "contest/actions/packages.hpp"
#include "course/term/graded_folder.hpp"
#include "site/courses/enrolment.hpp"

namespace grader::site {
namespace {

/// Returns a digest of the package's files, and of the settings that are built into its problem.
std::string fingerprint_of_task(const course::Task& task) {
    Digest digest = Digest::of_parts(task.time_limit, task.memory_limit, task.compare_flags,
                                     task.ignores_prompts, pack(task.starter));
    if (!fs::is_directory(task.package))
        return Digest::of_parts(digest, Blob::read(task.package).digest()).hex();
    for (const std::string& name : files_beneath(task.package))
        digest = Digest::of_parts(digest, name, Blob::read(task.package / name).digest());
    return digest.hex();
}

class AssignmentLoader {
public:
    AssignmentLoader(const CourseSources& sources, const LoadedCourse& course, std::string id,
                     Diagnostics& findings)
        : sources_(sources),
          store_(sources.problem_store),
          course_(course),
          id_(std::move(id)),
          findings_(findings) {}

    /// Returns null for an assignment that has not been served, where no package may be opened.
    std::shared_ptr<const ServedAssignment> load() {
        const fs::path folder = course_.folder / id_;
        if (!course::is_assignment(folder))
            course_.settings.yaml["assignments"].fail(
                in_quotes(id_) + " has no assignment.yaml",
                "make one with \"grader new assignment\", or take the assignment off this list");
        course::Assignment assignment = course::load_assignment(folder);
        if (sources_.preparation != nullptr) sources_.preparation->check_requirements(assignment, findings_);
        std::vector<ServedTask> tasks;
        tasks.reserve(assignment.tasks.size());
        for (const course::Task& task : assignment.tasks) tasks.push_back(served_task(task));
        findings_.throw_if_errors();
        if (std::ranges::count(tasks, "", &ServedTask::in_use) > 0) return nullptr;
        if (sources_.preparation != nullptr) store_.sync();

        std::vector<ServedTask> offered = tasks;
        for (ServedTask& task : offered) task.in_use = task.offered;
        for (ServedTask& task : tasks) task.finder = task.in_use == task.offered ? task.finder : nullptr;
        const std::shared_ptr<ServedAssignment> newest = with_problems(assignment, offered);
        newest->assignment.check_shown_tests(findings_);
        findings_.throw_if_errors();
        if (std::ranges::equal(tasks, offered, {}, &ServedTask::in_use, &ServedTask::in_use))
            return with_adjustments(newest);
        findings_.warning(folder, 0, "has hand-ins, so its changed tests are not used yet", regrade_hint);
        const std::shared_ptr<ServedAssignment> served =
            with_problems(std::move(assignment), std::move(tasks));
        served->offered = with_adjustments(newest);
        return with_adjustments(served);
    }

private:
    ServedTask served_task(const course::Task& task) {
        ServedTask stored;
        for (const Database::Row& row : rows_of(
                 sources_.database, "SELECT * FROM tasks WHERE assignment = ? AND task = ?", {id_, task.id}))
            stored = {text_in(row, "fingerprint"), text_in(row, "texts"), text_in(row, "starter"),
                      text_in(row, "offered"), text_in(row, "in_use")};
        if (sources_.preparation == nullptr) return stored;
        sources_.preparation->context.executor.host().hide(task.package);
        const std::string fingerprint = fingerprint_of_task(task);
        // A search for failing inputs needs the package itself, which the store does not keep.
        if (fingerprint == stored.fingerprint && !task.gives_failing_input && is_stored(stored))
            return stored;
        ServedTask served = prepared(task);
        served.fingerprint = fingerprint;
        if (fingerprint == stored.fingerprint && is_stored(stored)) served.offered = stored.offered;
        served.in_use =
            !stored.in_use.empty() && has_hand_ins(sources_.database, id_) ? stored.in_use : served.offered;
        return served;
    }

    bool is_stored(const ServedTask& task) const {
        Diagnostics faults;
        for (const std::string& id : {task.texts, task.offered, task.in_use})
            faults.attempt([&] { store_.get(id); });
        return !faults.has_errors();
    }

    ServedTask prepared(course::Task task) const {
        const TaskPreparation& preparation = *sources_.preparation;
        ServedTask served;
        preparation.prepare(task, findings_, [&](const problem::Package& package, const course::Task& ready) {
            // The texts are stored apart from the tests, so that mending a statement needs no regrade.
            jobs::StoredProblem texts =
                contest::stored_texts_of(package, ready.problem, ready.id, store_,
                                         preparation.context.executor, findings_, preparation.stop);
            if (!ready.starter.empty()) texts.attachments.push_back(starter_zip(ready));
            served.texts = store_.put(std::move(texts));
            served.starter = store_.put_file(pack(ready.starter));
            served.offered = store_.put({.problem = ready.problem});
            if (ready.gives_failing_input)
                served.finder = std::make_shared<course::FailingInputFinder>(
                    package, ready, preparation.context, preparation.stop);
        });
        return served;
    }

    jobs::Attachment starter_zip(const course::Task& task) const {
        ZipWriter zip;
        for (const File& file : task.starter) zip.add(file.name, file.content, file.executable);
        const Blob content = zip.finish();
        return {valid_utf8(task.id) + "-starter.zip", store_.put_file(content.view()), content.size()};
    }

    std::shared_ptr<ServedAssignment> with_problems(course::Assignment assignment,
                                                    std::vector<ServedTask> tasks) const {
        for (std::size_t index = 0; index < tasks.size(); ++index) {
            assignment.tasks[index].starter = unpack(store_.file(tasks[index].starter).view());
            assignment.tasks[index].set_problem({}, store_.get(tasks[index].in_use).problem);
        }
        return std::make_shared<ServedAssignment>(
            ServedAssignment{id_, std::move(assignment), std::move(tasks)});
    }

    std::shared_ptr<const ServedAssignment> with_adjustments(
        const std::shared_ptr<ServedAssignment>& served) const {
        const course::Assignment& assignment = served->assignment;
        if (assignment.extensions.empty() && assignment.overrides.empty() &&
            !fs::exists(fs::symlink_status(assignment.marks_file)))
            return served;
        Words groups;
        groups.reserve(course_.students.size());
        for (const Member& member : course_.students)
            groups.push_back(assignment.is_for_groups ? member.group : "");
        Diagnostics found;
        std::vector<course::Student> students = students_with_adjustments(course_, assignment, groups, found);
        for (std::size_t index = 0; index < students.size(); ++index) {
            course::Student& student = students[index];
            served->longest_extension = std::max(served->longest_extension, student.extended_deadline);
            if (student.extended_deadline || !student.overrides.empty() || !student.marks.empty())
                served->adjusted.emplace(index, std::move(student));
        }
        served->is_in_doubt = found.has_errors();
        if (served->is_in_doubt)
            found.warning(course_.folder / id_, 0,
                          "takes hand-ins, but gives no totals until that is mended");
        for (const Diagnostic& finding : found.all()) findings_.add(finding);
        return served;
    }

    const CourseSources& sources_;
    jobs::ProblemStore& store_;
    const LoadedCourse& course_;
    std::string id_;
    Diagnostics& findings_;
};

void add_assignment(const CourseSources& sources, LoadedCourse& course, const std::string& id) {
    Diagnostics found;
    try {
        if (std::shared_ptr<const ServedAssignment> served =
                AssignmentLoader(sources, course, id, found).load())
            course.assignments.push_back(std::move(served));
    } catch (const InputError& error) {
        if (has_hand_ins(sources.database, id)) throw;
        found.add(error);
        found.warning(course.folder / id, 0, "is left out until that is mended");
    }
    if (sources.preparation != nullptr && !course::find_graded_folders(course.folder, id).empty())
        found.warning(course.folder / id, 0,
                      "has results from \"grader grade\", which the server does not show",
                      "use \"grader gradebook\" for the term's grades");
    course.findings.insert(course.findings.end(), found.all().begin(), found.all().end());
}

void warn_of_unlisted_assignments(Database& database, LoadedCourse& course) {
    for (const Database::Row& row : rows_of(database, "SELECT id FROM assignments")) {
        const std::string id = text_in(row, "id");
        if (std::ranges::count(course.settings.assignments, id) == 0 && has_hand_ins(database, id))
            course.findings.push_back(course.settings.yaml["assignments"].diagnostic(
                Severity::warning, in_quotes(id) + " is no longer listed, so its hand-ins count for nothing",
                "they are kept, and count again once it is listed"));
    }
}

}  // namespace

bool has_hand_ins(Database& database, const std::string& assignment_id) {
    return !database
                .value("SELECT 1 FROM hand_ins WHERE assignment = ? LIMIT 1", {json::string(assignment_id)})
                .is_null();
}

CourseReading read_course(const CourseSources& sources) {
    CourseReading reading{
        {sources.part.id, sources.part.folder, course::read_course_settings(sources.part.folder)}};
    LoadedCourse& course = reading.course;
    Diagnostics findings;
    read_course_roster(course, findings);
    reading.missing_accounts = enrol(course, sources.people.read().state, sources.secret, findings);
    findings.throw_if_errors();
    course.findings = findings.all();
    std::vector<fs::path> files = {course.folder / course::course_file_name,
                                   course.folder / course::roster_file_name};
    for (const std::string& id : course.settings.assignments) {
        add_assignment(sources, course, id);
        if (const ServedAssignment* served = course.find(id))
            files.insert(files.end(),
                         {course::assignment_file(course.folder / id), served->assignment.marks_file});
    }
    warn_of_unlisted_assignments(sources.database, course);
    for (const fs::path& file : files)
        reading.files[file.lexically_relative(course.folder)] = fs::exists(file) ? read_file(file) : "";
    return reading;
}

}  // namespace grader::site
