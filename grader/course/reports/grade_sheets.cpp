#include <fmt/core.h>

#include <algorithm>

#include "base/checked_value.hpp"
#include "base/csv.hpp"
#include "base/display.hpp"
#include "base/text.hpp"
#include "course/reports/class_reports.hpp"
#include "course/reports/feedback_zips.hpp"
#include "course/roster/gradebook.hpp"

namespace grader::course {
namespace {

CsvCell points_cell(const std::optional<Rational>& points) {
    return {points ? points->to_string() : "", true};
}

Words notes_on_task(const TaskResult& task) {
    Words notes = task.remarks;
    if (!task.reason.empty()) notes.insert(notes.begin(), first_lines(task.reason, 1));
    if (task.judgement && task.judgement->verdict == problem::Verdict::CE)
        notes.emplace_back("does not compile");
    if (!task.comment.empty()) notes.push_back((task.is_overridden ? "set by hand: " : "") + task.comment);
    if (task.outgrown_by) notes.push_back("but it earns " + task.outgrown_by->to_string());
    return notes;
}

/// The points of a rubric item are left out, because they have a column.
std::string note_on_marks(const Student& student, const Assignment& assignment) {
    Words notes;
    for (const Mark& mark : student.marks) {
        const bool has_column = std::ranges::count(assignment.rubric, mark.item, &RubricItem::id) > 0;
        if (has_column && mark.comment.empty()) continue;
        Words parts = {mark.item, mark.points && !has_column ? with_sign(*mark.points) : "",
                       mark.comment.empty() ? "" : "(" + mark.comment + ")"};
        std::erase(parts, "");
        notes.push_back(join(parts, " "));
    }
    return notes.empty() ? "" : "marks: " + join(notes, ", ");
}

Gradebook gradebook_for(const ClassReport& report, Platform platform) {
    const ClassToGrade& group = report.group;
    Gradebook book{group.assignment.name, group.assignment.worth(), {}};
    book.are_points_chosen =
        std::ranges::all_of(group.assignment.tasks, [](const Task& task) { return task.points.has_value(); });
    for (std::size_t index = 0; index < group.students.size(); ++index) {
        const Student& student = group.students[index];
        const Claim& claim = student.hand_in.claim;
        const bool is_listed_there = student.person != nullptr && group.roster->platform == platform;
        // Decide whether the hand-in's id identifies the student on the platform. Canvas accepts no grades
        // for its anonymous ids. Moodle's number may be a group's, unless the hand-in has the name of someone
        // on the roster. A group's hand-in does not give its members' ids.
        const bool is_known_there = claim.platform == platform && !claim.name.empty() &&
                                    !student.hands_in_with &&
                                    (platform != Platform::moodle || student.person != nullptr);
        const std::optional<Rational>& total = report.graded.results[index].total;
        if (!is_listed_there && !is_known_there && !total) continue;
        book.rows.push_back({is_listed_there  ? student.person->id
                             : is_known_there ? claim.id
                                              : "",
                             student.name.empty() ? student.id : student.name, student.person, total,
                             report.graded.summaries[index]});
    }
    return book;
}

/// Returns a student whose number in a plain roster differs from the Canvas id in their hand-in's name, or
/// null if there is no such student.
const Student* student_with_two_numbers(const ClassToGrade& group) {
    if (group.roster == nullptr || group.roster->platform != Platform::none) return nullptr;
    const auto found = std::ranges::find_if(group.students, [](const Student& student) {
        const Claim& claim = student.hand_in.claim;
        return student.person != nullptr && claim.platform == Platform::canvas && !student.hands_in_with &&
               std::ranges::all_of(student.id, is_digit) && student.id != claim.id &&
               std::ranges::count(student.person->aliases, claim.id) == 0;
    });
    return found == group.students.end() ? nullptr : &*found;
}

}  // namespace

std::string note_on_student(const ClassReport& report, std::size_t student) {
    const StudentResult& result = report.graded.results[student];
    const std::vector<Task>& tasks = report.group.assignment.tasks;
    Words each;
    for (const TaskResult& task : result.tasks) each.push_back(join(notes_on_task(task), "; "));
    Words notes;
    if (std::ranges::count(each, each.front()) == std::ssize(each)) {
        notes = {each.front()};
    } else {
        for (std::size_t task = 0; task < tasks.size(); ++task)
            notes.push_back(each[task].empty() ? "" : tasks[task].id + ": " + each[task]);
    }
    if (report.group.roster != nullptr && report.group.students[student].person == nullptr)
        notes.emplace_back("not on the roster");
    if (const Student& own = report.group.students[student]; own.hands_in_with)
        notes.push_back("in the group " + own.hand_in.claim.name);
    if (!result.total && !result.unmarked.empty())
        notes.push_back("not marked yet: " + join(result.unmarked, ", "));
    notes.push_back(result.is_overridden ? "" : result.lateness.account);
    if (!result.total && !result.lateness.percent)
        notes.push_back(result.time.at ? "give the exact time as \"submitted\" in an override"
                                       : how_to_give_times(report.group));
    notes.push_back((result.is_overridden ? "total set by hand: " : "") + result.comment);
    if (result.outgrown_by) notes.push_back("but the problems earn " + result.outgrown_by->to_string());
    notes.push_back(note_on_marks(report.group.students[student], report.group.assignment));
    std::erase(notes, "");
    return printable_line(replace_all(trim(join(notes, "; ")), "\n", " "));
}

Spread spread_of(const GradedClass& graded) {
    std::vector<Rational> totals;
    Rational sum = 0;
    for (const StudentResult& result : graded.results) {
        if (result.total) sum = sum + totals.emplace_back(*result.total);
    }
    if (totals.empty()) return {};
    std::ranges::sort(totals);
    const Rational median = (totals[totals.size() / 2] + totals[(totals.size() - 1) / 2]) / 2;
    return {totals, (sum / std::ssize(totals)).rounded(1).to_string(), median.rounded(1).to_string()};
}

std::string grades_csv(const ClassReport& report) {
    std::vector<CsvCell> cells = {{"id"}, {"name"}};
    for (const Task& task : report.group.assignment.tasks) cells.push_back({task.id});
    for (const RubricItem& item : report.group.assignment.rubric) cells.push_back({item.id});
    cells.insert(cells.end(), {{"total"}, {"late"}, {"note"}});
    std::string text = csv_row(cells);
    for (std::size_t index = 0; index < report.graded.results.size(); ++index) {
        const StudentResult& result = report.graded.results[index];
        cells = {{report.group.students[index].id}, {report.group.students[index].name}};
        for (const TaskResult& task : result.tasks) cells.push_back(points_cell(task.points));
        for (const std::optional<Rational>& points : result.rubric) cells.push_back(points_cell(points));
        cells.insert(
            cells.end(),
            {points_cell(result.total),
             {result.lateness.days > 0 ? std::to_string(checked_value(result.lateness.days)) : "", true},
             {note_on_student(report, index)}});
        text += csv_row(cells);
    }
    return text;
}

Files platform_imports(const ClassReport& report, const fs::path& folder, Diagnostics& warnings) {
    const Roster* roster = report.group.roster;
    const Platform of_roster = roster != nullptr ? roster->platform : Platform::none;
    Files files;
    if (const Student* student = roster != nullptr ? student_with_two_numbers(report.group) : nullptr) {
        warnings.warning(
            roster->path, student->person->line,
            fmt::format(
                "canvas.csv is not written, since {} has the id {} here, and {} in the hand-in's name",
                in_quotes(student->name), student->id, student->hand_in.claim.id),
            "give Canvas's gradebook export as --roster, or add --layout plain if Canvas did not make these "
            "names");
    } else if (report.group.layout == Layout::canvas || of_roster == Platform::canvas) {
        files.push_back(
            {"canvas.csv", false, canvas_import(gradebook_for(report, Platform::canvas), roster, warnings)});
        files.push_back({canvas_zip_name, false, canvas_feedback_zip(report, folder, warnings)});
    }
    if (report.group.layout == Layout::moodle && roster == nullptr) {
        warnings.warning("", 0,
                         "moodle.csv and moodle-feedback.zip are not written, since a number in Moodle's "
                         "download may be a group's",
                         "give Moodle's grading worksheet as --roster");
    } else if (report.group.layout == Layout::moodle || of_roster == Platform::moodle) {
        files.push_back(
            {"moodle.csv", false, moodle_import(gradebook_for(report, Platform::moodle), roster, warnings)});
        files.push_back({moodle_zip_name, false, moodle_feedback_zip(report, folder, warnings)});
    }
    std::erase_if(files, [](const File& file) { return file.content.empty(); });
    return files;
}

}  // namespace grader::course
