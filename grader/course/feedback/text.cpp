#include "course/feedback/feedback.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/text.hpp"
#include "judge/reports/report.hpp"

namespace grader::course {
namespace {

constexpr std::size_t failures_in_full = 3;

std::string text_of_tests(const std::vector<ShownTest>& tests) {
    Table table("lll");
    std::string details;
    std::size_t failures = 0;
    for (const ShownTest& test : tests) {
        table.add({{test.label}, {std::string(problem::in_words(test.verdict))}, {test.measurements}});
        if (!test.message.empty() && ++failures <= failures_in_full) details += "\n" + text_of_test(test);
    }
    return tests.empty() ? "" : details + "\n" + table.render(Style(), "  ");
}

}  // namespace

std::string text_of_test(const ShownTest& test) {
    return judge::render_failure(
        {.name = test.label, .verdict = test.verdict, .message = test.message, .excerpts = test.excerpts},
        Style(), judge::Marks::shown);
}

std::string text_of_task(const ShownTask& task, bool with_tests) {
    const Style plain;
    std::string text =
        plain.block(fmt::format("{}: {}; {}", task.id, points_in_words(task.points, task.worth),
                                printable_line(task.outcome)),
                    "");
    if (!task.files.empty()) text += "  Your files: " + plain.line(join(task.files, ", ")) + "\n";
    for (const std::string& remark : task.remarks) text += "  Note: " + plain.line(remark) + "\n";
    if (!task.comment.empty()) text += plain.block("Comment: " + task.comment, "  ");
    for (const std::string& group : task.groups) text += plain.block(group, "  ");
    if (!task.compile_errors.empty()) text += "\n" + plain.block(task.compile_errors, "  ");
    if (task.fault)
        text += "\n" + judge::render_fault(task.fault->fault, task.fault->test_label, "  ", plain);
    if (task.failing_input) text += "\n" + text_of_test(*task.failing_input);
    return text + (with_tests ? text_of_tests(task.tests) : "");
}

std::string feedback_text(const StudentView& view) {
    const Style plain;
    std::string text = fmt::format(
        "{}\n{}\n\nTotal: {}\n", plain.line(view.assignment),
        plain.line(view.name == view.id || view.name.empty() ? view.id
                                                             : fmt::format("{} ({})", view.name, view.id)),
        points_in_words(view.total, view.worth));
    text += plain.block(view.lateness, "");
    if (!view.comment.empty()) text += plain.block("Comment: " + view.comment, "");
    for (const ShownTask& task : view.tasks) text += "\n" + text_of_task(task, true);
    return text;
}

std::string feedback_summary(const StudentView& view) {
    Words parts;
    for (const ShownTask& task : view.tasks) {
        const std::string points = task.points ? points_in_words(task.points, task.worth) + ", " : "";
        parts.push_back(fmt::format("{}: {}{}{}", task.id, points, task.outcome,
                                    task.comment.empty() ? "" : " (" + task.comment + ")"));
    }
    parts.insert(parts.end(), {view.lateness, view.comment});
    std::erase(parts, "");
    return join(parts, "; ");
}

}  // namespace grader::course
