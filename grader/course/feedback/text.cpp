#include "course/feedback/feedback.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/text.hpp"
#include "course/feedback/wording.hpp"
#include "judge/reports/report.hpp"

namespace grader::course {
namespace {

constexpr std::size_t failures_in_full = 10;

/// Breaks a paragraph into lines, since many viewers of plain text do not.
std::string as_paragraph(const std::string& lead, const std::string& text, const std::string& margin) {
    constexpr std::size_t width = 90;
    Words lines;
    for (const std::string_view given : split_lines(text)) {
        lines.push_back(lines.empty() ? lead : std::string(lead.size(), ' '));
        const std::size_t start = lines.back().size();
        for (const std::string& word : split_words(given)) {
            if (lines.back().size() > start && lines.back().size() + word.size() >= width)
                lines.emplace_back(start, ' ');
            lines.back() += (lines.back().size() > start ? " " : "") + word;
        }
    }
    return Style().block(join(lines, "\n"), margin);
}

std::string heading_of_fault(const ShownFault& fault) {
    return fault.place + (fault.kind.empty() ? "" : ": " + fault.kind) +
           (fault.test_label.empty() ? "" : ", on " + fault.test_label);
}

std::string text_of_fault(const ShownFault& fault, const std::string& margin) {
    const Style plain;
    std::string text = margin + plain.line(heading_of_fault(fault)) + "\n";
    for (const auto& [number, line] : fault.lines)
        text += fmt::format("{}{} {:>3} |{}{}\n", margin, number == fault.faulty_line ? ">" : " ", number,
                            line.empty() ? "" : " ", plain.line(line));
    return text + plain.block(fault.details, margin + "  ");
}

std::string text_of_tests(const std::vector<ShownTest>& tests) {
    Table table("llrl");
    std::string details;
    std::size_t failures = 0;
    for (const ShownTest& test : tests) {
        std::string remark = test.measurements;
        if (test.is_explained_failure() && ++failures <= failures_in_full) {
            details += "\n" + Style().block(text_of_test(test), "  ");
        } else if (test.is_explained_failure()) {
            remark =
                (test.fault ? test.fault->place + ": " : "") + abridged(first_lines(test.message, 1), 100);
        }
        table.add(
            {{test.label}, {std::string(in_plain_words(test.verdict))}, {points_in_words(test)}, {remark}});
    }
    return tests.empty() ? "" : details + "\n" + table.render(Style(), "  ");
}

std::string text_of_steps(const StudentView& view) {
    const std::vector<ShownStep> steps = steps_to_total(view);
    Table table("lr");
    std::string comments;
    for (const ShownStep& step : steps) {
        if (!step.points.empty()) table.add({{step.label}, {step.points}});
        if (!step.comment.empty()) comments += as_paragraph("", step.label + ": " + step.comment, "");
    }
    return table.render(Style(), "  ") + (comments.empty() ? "" : "\n" + comments);
}

}  // namespace

std::vector<ShownStep> steps_to_total(const StudentView& view) {
    std::vector<ShownStep> steps;
    steps.reserve(view.tasks.size() + view.marks.size() + view.changes.size());
    for (const ShownTask& task : view.tasks)
        steps.push_back({task.id, task.points ? out_of(task.points, task.worth) : instead_of_points(task)});
    steps.insert(steps.end(), view.marks.begin(), view.marks.end());
    steps.insert(steps.end(), view.changes.begin(), view.changes.end());
    return steps.size() > 1 ? steps : std::vector<ShownStep>();
}

std::string text_of_test(const ShownTest& test) {
    // The first line is replaced, because a beginner does not know the verdict's code.
    const std::string failure = judge::render_failure(
        {.name = "", .verdict = test.verdict, .message = "\n" + test.message, .excerpts = test.excerpts},
        Style(), judge::Marks::shown);
    return fmt::format("{}: {}{}", printable_line(test.label), in_plain_words(test.verdict),
                       failure.substr(failure.find('\n'))) +
           (test.fault ? text_of_fault(*test.fault, "     ") : "");
}

std::string text_of_task(const ShownTask& task, bool with_tests) {
    const Style plain;
    const std::string earned =
        task.points ? points_in_words(task.points, task.worth) : instead_of_points(task);
    const std::string points = task.withheld.empty() ? earned + "; " : "";
    std::string text =
        plain.block(fmt::format("{}: {}{}", task.id, points, printable_line(task.outcome)), "");
    if (!task.files.empty()) text += "  Your files: " + plain.line(join(task.files, ", ")) + "\n";
    for (const std::string& remark : task.remarks) text += "  Note: " + plain.line(remark) + "\n";
    for (const std::string& reason : task.reasons) text += plain.block(reason, "  ");
    for (const std::string& comment : task.comments) text += as_paragraph("Comment: ", comment, "  ");
    if (!task.advice.empty()) text += "\n  What to try next:\n";
    for (const std::string& advice : task.advice) text += as_paragraph("- ", advice, "  ");
    if (!task.compile_errors.empty()) text += "\n" + plain.block(task.compile_errors, "  ");
    if (task.fault) text += "\n" + text_of_fault(*task.fault, "  ");
    if (task.failing_input) text += "\n" + text_of_test(*task.failing_input);
    return text + (with_tests ? text_of_tests(task.tests) : "");
}

std::string feedback_text(const StudentView& view) {
    const Style plain;
    std::string text = fmt::format(
        "{}\n{}\n\n", plain.line(view.assignment),
        plain.line(view.name == view.id || view.name.empty() ? view.id
                                                             : fmt::format("{} ({})", view.name, view.id)));
    if (!view.is_for_group) text += "Total: " + points_in_words(view.total, view.worth) + "\n";
    text +=
        text_of_steps(view) + plain.block(view.lateness, "") + as_paragraph("Comment: ", view.comment, "");
    for (const ShownTask& task : view.tasks) text += "\n" + text_of_task(task, true);
    return text;
}

std::string feedback_summary(const StudentView& view) {
    Words lines;
    for (const ShownTask& task : view.tasks) {
        const std::string points = task.points ? points_in_words(task.points, task.worth) + ", " : "";
        lines.push_back(fmt::format("{}: {}{}", task.id, points, task.outcome));
        if (task.fault) lines.push_back(heading_of_fault(*task.fault));
        const auto failed = std::ranges::find_if(
            task.tests, [](const ShownTest& test) { return test.verdict != problem::Verdict::AC; });
        if (failed != task.tests.end())
            lines.push_back(fmt::format("First failure: {}, {}{}", failed->label,
                                        in_plain_words(failed->verdict),
                                        failed->fault ? " at " + checked_value(failed->fault).place : ""));
        if (!task.advice.empty()) lines.push_back(task.advice.front());
        lines.insert(lines.end(), task.comments.begin(), task.comments.end());
    }
    for (const ShownStep& mark : view.marks)
        lines.push_back(fmt::format("{}: {}{}{}", mark.label, mark.points,
                                    mark.points.empty() || mark.comment.empty() ? "" : ". ", mark.comment));
    lines.insert(lines.end(), {view.lateness, view.comment});
    std::erase(lines, "");
    return join(lines, "\n");
}

}  // namespace grader::course
