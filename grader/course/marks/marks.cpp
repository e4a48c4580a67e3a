#include "course/marks/marks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/checked_value.hpp"
#include "base/csv.hpp"
#include "base/display.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "course/roster/sheet.hpp"
#include "course/student_finder.hpp"

namespace grader::course {
namespace {

/// Finds the student or the group that a row names. Only a group that handed in together is known.
class MarkedFinder {
public:
    MarkedFinder(std::vector<Student>& students, const Roster* roster, const fs::path& path)
        : students_(students, roster, true), path_(path) {
        for (Student& student : students) {
            if (!student.hands_in_with) continue;
            members_[*student.hands_in_with].push_back(&student);
            Words names = {student.hand_in.claim.name};
            if (roster != nullptr && roster->columns.group)
                names.push_back(cell_value(student.person->cells.at(*roster->columns.group)));
            for (const std::string& name : names) {
                for (const std::string& form : {name, "group " + name})
                    groups_[letters_of(form)].insert(*student.hands_in_with);
            }
        }
        groups_.erase("");
    }

    /// Gives the row's mark to its student, or to each member of its group.
    void give(const MarkRow& row) {
        Student* student = students_.find(row.student);
        // Data tools write the whole number 42 as "42.0".
        if (student == nullptr && row.student.ends_with(".0"))
            student = students_.find(row.student.substr(0, row.student.size() - 2));
        const std::set<std::size_t>& groups = groups_[letters_of(row.student)];
        if (groups.size() > 1 || (student != nullptr && !groups.empty()))
            fail(row, in_quotes(row.student) + " fits a group, and also a student or another group",
                 "write " + in_quotes("group " + row.student) + ", or give a student's name");
        if (!groups.empty()) {
            for (Student* member : members_.at(*groups.begin()))
                member->marks.emplace_back(row.mark).is_for_group = true;
            return;
        }
        if (student == nullptr)
            fail(row, "no one student is called " + in_quotes(row.student), students_.hint_for(row.student));
        const Student* named = row.name == student->name ? student : students_.find(row.name);
        if (named != nullptr && named != student)
            fail(row,
                 fmt::format("{} is {}, but the row has the name {}", in_quotes(row.student),
                             in_quotes(student->name), in_quotes(row.name)),
                 "correct one of them, and see whether a column was sorted by itself");
        student->marks.push_back(row.mark);
    }

private:
    static std::string letters_of(const std::string& name) { return join(plain_words(name), ""); }

    [[noreturn]] void fail(const MarkRow& row, std::string message, std::string hint) const {
        throw InputError({{Severity::error, path_, row.mark.line, std::move(message), std::move(hint)}});
    }

    StudentFinder students_;
    const fs::path& path_;
    /// A group is known by the index of its first member.
    std::map<std::string, std::set<std::size_t>> groups_;
    std::map<std::size_t, std::vector<Student*>> members_;
};

/// Rows add up, so a row that was pasted twice would count twice.
void refuse_repeated_marks(const Student& student, const fs::path& path, Diagnostics& diagnostics) {
    std::map<std::tuple<std::string, std::string, std::string, bool>, int> lines;
    for (const Mark& mark : student.marks) {
        if (mark.points.value_or(0) == 0) continue;
        const auto [first, is_new] = lines.try_emplace(
            {folded(mark.item), checked_value(mark.points).to_string(), mark.comment, mark.is_for_group},
            mark.line);
        if (!is_new)
            diagnostics.error(path, mark.line, fmt::format("this row repeats line {}", first->second),
                              "remove it, or give it another comment if both should count");
    }
}

/// An item of the rubric gets its points from one row, and further rows can only take points off.
void check_rubric_item(const Student& student, const RubricItem& item, const fs::path& path,
                       Diagnostics& diagnostics) {
    int giving_line = 0;
    int last_line = 0;
    for (const Mark& mark : student.marks) {
        if (mark.item != item.id || !mark.points) continue;
        last_line = mark.line;
        if (*mark.points < 0) continue;
        if (giving_line != 0)
            return diagnostics.error(
                path, mark.line,
                fmt::format("line {} already gives points for {}", giving_line, in_quotes(item.id)),
                "keep one of the rows, or take points off with a negative number");
        giving_line = mark.line;
    }
    const Rational sum = sum_of_marks(student.marks, item.id).value_or(0);
    if (sum < 0 || sum > item.points)
        diagnostics.error(path, sum < 0 ? last_line : giving_line,
                          fmt::format("{} comes to {} points, which is not from 0 to {}", in_quotes(item.id),
                                      sum.to_string(), item.points.to_string()),
                          sum < 0 ? "give the points that were earned, since the item starts at 0"
                                  : R"(put extra points under another item, such as "bonus")");
}

}  // namespace

void apply_marks(std::vector<Student>& students, const std::vector<MarkRow>& rows,
                 const Assignment& assignment, const Roster* roster, Diagnostics& diagnostics) {
    if (rows.empty()) return;
    MarkedFinder finder(students, roster, assignment.marks_file);
    for (const MarkRow& row : rows) diagnostics.attempt([&] { finder.give(row); });
    for (const Student& student : students) {
        refuse_repeated_marks(student, assignment.marks_file, diagnostics);
        for (const RubricItem& item : assignment.rubric)
            check_rubric_item(student, item, assignment.marks_file, diagnostics);
    }
}

void warn_of_odd_marks(const Student& student, const StudentResult& result, const Assignment& assignment,
                       Diagnostics& warnings) {
    for (const Mark& mark : student.marks) {
        const auto task = std::ranges::find(assignment.tasks, mark.item, &Task::id);
        if (task == assignment.tasks.end() || mark.points.value_or(0) == 0) continue;
        const TaskResult& own = result.tasks[static_cast<std::size_t>(task - assignment.tasks.begin())];
        const auto warn = [&](const std::string& message, const std::string& hint) {
            warnings.warning(assignment.marks_file, mark.line, message, hint);
        };
        const auto sets_points = [&](const Override* change) {
            return change->task == task->id && change->points && !change->is_adjustment;
        };
        if (std::ranges::any_of(student.overrides, sets_points)) {
            warn("these points do not count, since an override sets the points of " + in_quotes(task->id),
                 "keep one of the two");
        } else if (!own.points) {
            warn("these points do not count while " + in_quotes(task->id) + " has no score",
                 "settle it with an override's \"file\" or \"points\"");
        } else if (mark.points > Rational(0) && task->worth() && own.points > task->worth()) {
            warn(fmt::format("with this mark, {} has {} of {} points", in_quotes(task->id),
                             checked_value(own.points).to_string(), checked_value(task->worth()).to_string()),
                 "a mark is added to what the tests earn, so use an override to set the points");
        }
    }
}

std::string blank_marks_csv(const std::vector<Student>& students, const Assignment& assignment) {
    Words items;
    for (const RubricItem& item : assignment.rubric) items.push_back(item.id);
    if (items.empty()) items.emplace_back();
    std::string text = csv_row({{"student"}, {"name"}, {"item"}, {"points"}, {"comment"}});
    for (std::size_t index = 0; index < students.size(); ++index) {
        const Student& student = students[index];
        if (student.hands_in_with.value_or(index) != index) continue;
        const bool is_group = student.hands_in_with.has_value();
        for (const std::string& item : items)
            text += csv_row({{is_group ? "group " + student.hand_in.claim.name : student.id},
                             {is_group ? "" : student.name},
                             {item},
                             {},
                             {}});
    }
    // Without a byte-order mark, Excel reads the names in a legacy encoding, and saves them garbled.
    return "\uFEFF" + text;
}

}  // namespace grader::course
