#include "course/feedback/student_view.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/checked_value.hpp"
#include "base/text.hpp"
#include "course/feedback/shown_tests.hpp"
#include "course/feedback/wording.hpp"

namespace grader::course {
namespace {

/// Removes the lines of a compiler's message that quote the problem's included files. A compiler quotes the
/// lines that it complains of, and the problem's driver may hold tests.
std::string without_included_lines(const std::string& message, const problem::Problem& problem) {
    constexpr std::size_t shortest_telling = 8;
    constexpr std::size_t longest_compared = 40;
    Words lines = split(message, '\n');
    for (const auto& [language, files] : problem.included) {
        for (const File& file : files) {
            for (const std::string_view whole : split_lines(file.content)) {
                const std::string_view start = trim(whole).substr(0, longest_compared);
                if (start.size() >= shortest_telling)
                    std::erase_if(lines, [&](const std::string& line) {
                        // A line stays if the quoted text follows the word "error", because the text then
                        // only names a declaration.
                        return line.find(start) != std::string::npos &&
                               line.find(start) <= line.find("error");
                    });
            }
        }
    }
    return join(lines, "\n");
}

/// Returns a text like "-2 points: Lines are too long."
std::string text_of_mark(const Mark& mark) {
    if (!mark.points) return mark.comment;
    return fmt::format("{} point{}{}{}", with_sign(*mark.points), mark.points->abs() == 1 ? "" : "s",
                       mark.comment.empty() ? "" : ": ", mark.comment);
}

void show_judgement(const Task& task, const TaskResult& result, Release release, ShownTask& shown) {
    const problem::Judgement& judgement = checked_value(result.judgement);
    if (judgement.verdict == problem::Verdict::CE) {
        shown.outcome = "does not compile";
        shown.compile_errors = without_included_lines(judgement.message, task.problem);
        return;
    }
    if (judgement.language == "pypy3") shown.remarks.emplace_back("it was run with PyPy");
    show_tests(task, result, release, shown);
    if (const std::optional<problem::TestResult>& found = result.failing_input)
        shown.failing_input = {.label = "a small input to try",
                               .verdict = found->verdict,
                               .message = found->message,
                               .excerpts = found->excerpts};
    const bool lists_all = shown.tests.size() == judgement.tests.size();
    const auto passed = std::ranges::count(shown.tests, problem::Verdict::AC, &ShownTest::verdict);
    shown.outcome = shown.tests.empty()
                        ? "tested"
                        : fmt::format("passed {} of {}{}", passed, count_of(shown.tests.size(), "test"),
                                      lists_all ? "" : " shown here");
}

ShownTask show_task(const Task& task, const TaskResult& result, const std::vector<Mark>& marks,
                    Release release) {
    ShownTask shown{task.id, result.points, task.worth(), result.reason, result.remarks, {}, result.files};
    // The reason for a judge error is hidden, because a checker's output may quote any test.
    if (result.status == GradingStatus::judge_error || result.status == GradingStatus::language_missing)
        shown.outcome = "could not be tested, through no fault of yours";
    if (result.status == GradingStatus::graded) show_judgement(task, result, release, shown);
    shown.advice = advice_for(shown, task.problem.limits);
    if (result.test_points && result.points != result.test_points && shown.withheld.empty())
        shown.reasons.push_back(fmt::format("The tests earned {}, which your teacher changed to {}.",
                                            points_in_words(result.test_points, shown.worth),
                                            out_of(result.points, std::nullopt)));
    for (const Mark& mark : marks) {
        if (mark.item == task.id) shown.comments.push_back(text_of_mark(mark));
    }
    if (!result.comment.empty()) shown.comments.push_back(result.comment);
    return shown;
}

std::vector<ShownStep> show_marks(const Student& student, const StudentResult& result,
                                  const Assignment& assignment) {
    std::vector<ShownStep> steps;
    for (std::size_t index = 0; index < result.rubric.size(); ++index) {
        const RubricItem& item = assignment.rubric[index];
        Words comments;
        for (const Mark& mark : student.marks) {
            if (mark.item == item.id)
                comments.push_back(mark.points.value_or(0) < 0 ? text_of_mark(mark) : mark.comment);
        }
        std::erase(comments, "");
        const std::optional<Rational>& points = result.rubric[index];
        const bool is_awaited = !result.total && std::ranges::count(result.unmarked, item.id) > 0;
        if (points || is_awaited || !comments.empty())
            steps.push_back({item.id,
                             points       ? out_of(points, item.points)
                             : is_awaited ? "not marked yet"
                                          : "",
                             join(comments, "\n")});
    }
    for (const Mark& mark : student.marks) {
        if (!is_extra(mark, assignment)) continue;
        const char* unnamed = mark.points ? "Marked by hand" : "Comment";
        steps.push_back({mark.item.empty() ? unnamed : mark.item, mark.points ? with_sign(*mark.points) : "",
                         mark.comment});
    }
    return steps;
}

std::vector<ShownStep> show_changes(const StudentResult& result) {
    if (!result.total) return {};
    if (result.is_overridden) return {{"Set by your teacher", result.total->to_string()}};
    std::vector<ShownStep> steps;
    if (result.late_points > 0)
        steps.push_back({fmt::format("Late, {}% off", result.lateness.percent.value_or(0).to_string()),
                         with_sign(0 - result.late_points)});
    if (*result.total != result.total_so_far)
        steps.push_back({"Changed by your teacher", with_sign(*result.total - result.total_so_far)});
    return steps;
}

}  // namespace

Release release_at(Timestamp now, const Assignment& assignment, const std::vector<Student>& students) {
    const auto has_time_left = [&](const Student& student) {
        const std::optional<Timestamp> deadline = std::max(assignment.deadline, student.extended_deadline);
        return !deadline || now <= *deadline + assignment.late_penalty.grace;
    };
    return std::ranges::any_of(students, has_time_left) ? no_release : full_release;
}

StudentView view_for(const Student& student, const StudentResult& result, const Assignment& assignment,
                     Release release) {
    const bool total_is_set_by_hand = result.is_overridden;
    StudentView view{assignment.name, student.id,         student.name,
                     result.total,    assignment.worth(), total_is_set_by_hand ? "" : result.lateness.account,
                     result.comment};
    for (std::size_t index = 0; index < result.tasks.size(); ++index)
        view.tasks.push_back(show_task(assignment.tasks[index], result.tasks[index], student.marks, release));
    view.marks = show_marks(student, result, assignment);
    view.changes = show_changes(result);
    view.total_so_far = result.total_so_far;
    return view;
}

StudentView view_for_group(const Student& student, const StudentResult& result, const Assignment& assignment,
                           Release release) {
    Student group{student.hand_in.claim.name, student.hand_in.claim.name};
    std::ranges::copy_if(student.marks, std::back_inserter(group.marks), &Mark::is_for_group);
    StudentResult shared;
    for (const TaskResult& own : result.tasks) {
        shared.tasks.push_back(
            {own.status, own.reason, own.remarks, own.files, own.judgement, own.test_points});
        shared.tasks.back().sources = own.sources;
        shared.tasks.back().failing_input = own.failing_input;
    }
    add_up(shared, group, assignment);
    // The members may have been marked one by one.
    shared.unmarked.clear();
    shared.total.reset();
    StudentView view = view_for(group, shared, assignment, release);
    view.is_for_group = true;
    view.comment =
        "This feedback is for the whole group. Your own grade also counts lateness, and any points that are "
        "yours alone.";
    return view;
}

}  // namespace grader::course
