#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/display.hpp"
#include "base/text.hpp"
#include "course/reports/class_reports.hpp"

namespace grader::course {
namespace {

constexpr std::size_t largest_listed_class = 40;

Table::Cell shown_points(const std::optional<Rational>& points, Tone tone = Tone::plain) {
    return points ? Table::Cell{points->to_string(), tone} : Table::Cell{"-", Tone::faint};
}

std::string table_of_students(const ClassReport& report, bool everyone, const Style& style) {
    const std::vector<Task>& tasks = report.group.assignment.tasks;
    const std::vector<Student>& students = report.group.students;
    const bool has_names =
        std::ranges::any_of(students, [](const Student& student) { return student.name != student.id; });
    const std::vector<RubricItem>& rubric = report.group.assignment.rubric;
    const std::size_t task_columns = tasks.size() + rubric.size() > 1 ? tasks.size() : 0;
    Table table("ll" + std::string(task_columns + rubric.size(), 'r') + "rl");
    std::vector<Table::Cell> row = {{"id", Tone::faint}, {has_names ? "name" : "", Tone::faint}};
    for (const Task& task : std::span(tasks).first(task_columns)) row.push_back({task.id, Tone::faint});
    for (const RubricItem& item : rubric) row.push_back({item.id, Tone::faint});
    row.insert(row.end(), {{"total", Tone::faint}, {"note", Tone::faint}});
    table.add(row);
    bool has_rows = false;
    for (std::size_t index = 0; index < students.size(); ++index) {
        const StudentResult& result = report.graded.results[index];
        if (result.total && !everyone) continue;
        has_rows = true;
        row = {{abridged(students[index].id, 40)}, {has_names ? abridged(students[index].name, 40) : ""}};
        for (const TaskResult& task : std::span(result.tasks).first(task_columns))
            row.push_back(shown_points(task.points));
        for (const std::optional<Rational>& points : result.rubric) row.push_back(shown_points(points));
        const Tone tone = result.awaits_the_grader() ? Tone::bad
                          : result.total             ? Tone::faint
                                                     : Tone::doubtful;
        row.insert(row.end(), {shown_points(result.total, Tone::strong),
                               {abridged(note_on_student(report, index), 120), tone}});
        table.add(row);
    }
    return has_rows ? "\n" + table.render(style, "  ") : "";
}

}  // namespace

std::string class_summary(const ClassReport& report, bool everyone, const Style& style) {
    const ClassToGrade& group = report.group;
    const std::size_t count = group.students.size();
    const char* origin =
        std::array{" from Canvas", " from Moodle", "", "", " from Blackboard", " from Brightspace"}.at(
            static_cast<std::size_t>(group.layout));
    std::string text = fmt::format(
        "{}: {}{}, {} {}\n", style.line(group.assignment.name, Tone::strong), count_of(count, "student"),
        origin, count_of(group.assignment.tasks.size(), "problem"),
        style.line(fmt::format("(sandbox: {}, {})", report.sandbox.isolation, report.sandbox.limits),
                   Tone::faint));
    text += table_of_students(report, everyone || count <= largest_listed_class, style);

    const Spread spread = spread_of(report.graded);
    const std::optional<Rational> worth = group.assignment.worth();
    text += fmt::format("\n{} graded", spread.totals.size());
    if (!spread.totals.empty())
        text += fmt::format(": mean {}, median {}{}", spread.mean, spread.median,
                            worth ? " of " + worth->to_string() : "");
    if (spread.totals.size() < count)
        text += "; " +
                style.line(fmt::format("{} without a score", count - spread.totals.size()), Tone::doubtful);
    std::size_t pairs = 0;
    for (const SimilarityReport& similar : report.graded.similarity) pairs += similar.pairs.size();
    return text + (pairs > 0 ? "; " + count_of(pairs, "similar pair") : "") + "\n";
}

}  // namespace grader::course
