#include "course/feedback/student_view.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/checked_value.hpp"
#include "base/text.hpp"

namespace grader::course {
namespace {

void show_tests(const Task& task, const problem::Judgement& judgement, ShownTask& shown) {
    std::size_t hidden_count = 0;
    for (const problem::TestResult& result : judgement.tests) {
        const problem::TestCase& test = task.problem.tests[result.index];
        const problem::Show level = task.feedback_policy.of(test);
        if (level == problem::Show::nothing || level > problem::Show::everything) continue;
        const bool is_open = level == problem::Show::everything;
        ShownTest& entry = shown.tests.emplace_back(
            ShownTest{is_open ? test.name : fmt::format("hidden test {}", ++hidden_count), result.verdict,
                      earns_points(test, task.problem)});
        if (is_open) {
            entry.measurements = fmt::format("{}, {}", format_time(result.cpu), format_size(result.memory));
            entry.message = result.verdict == problem::Verdict::AC ? "" : result.message;
            entry.excerpts = result.excerpts;
        }
        if (level < problem::Show::line || !judgement.fault || judgement.fault->test != result.index)
            continue;
        shown.fault = {*judgement.fault, entry.label};
        if (!is_open || contains(result.message, judgement.fault->details))
            shown.fault->fault.details.clear();
    }
}

void show_groups(const Task& task, const problem::Judgement& judgement, ShownTask& shown) {
    if (!task.problem.is_scored || task.feedback_policy.secret == problem::Show::nothing) return;
    for (std::size_t index = 1; index < judgement.groups.size(); ++index) {
        const problem::TestGroup& group = task.problem.groups[index];
        const bool has_inner =
            std::ranges::count(task.problem.groups, index, &problem::TestGroup::parent) > 0;
        if (has_inner || group.name == "sample" || group.name == "secret") continue;
        // A group's name may give its tests away, just as a test's name may.
        const bool is_open = task.feedback_policy.secret == problem::Show::everything;
        shown.groups.push_back(fmt::format(
            "{}: score {}{}", is_open ? group.name : fmt::format("group {}", shown.groups.size() + 1),
            judgement.groups[index].score.rounded(2).to_string(),
            group.max_score ? " of " + group.max_score->to_string() : ""));
    }
}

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

ShownTask show_task(const Task& task, const TaskResult& result) {
    ShownTask shown{task.id,        result.points,  task.worth(), result.reason,
                    result.remarks, result.comment, result.files};
    // The reason for a judge error is hidden, because a checker's output may quote any test.
    if (result.status == GradingStatus::judge_error || result.status == GradingStatus::language_missing)
        shown.outcome = "could not be tested, through no fault of yours";
    if (result.status != GradingStatus::graded) return shown;
    const problem::Judgement& judgement = checked_value(result.judgement);
    if (judgement.verdict == problem::Verdict::CE) {
        shown.outcome = "does not compile";
        shown.compile_errors = without_included_lines(judgement.message, task.problem);
        return shown;
    }
    if (judgement.language == "pypy3") shown.remarks.emplace_back("it was run with PyPy");
    show_tests(task, judgement, shown);
    show_groups(task, judgement, shown);
    const bool lists_all = shown.tests.size() == judgement.tests.size();
    const auto passed = std::ranges::count(shown.tests, problem::Verdict::AC, &ShownTest::verdict);
    shown.outcome = shown.tests.empty()
                        ? "tested"
                        : fmt::format("passed {} of {}{}", passed, count_of(shown.tests.size(), "test"),
                                      lists_all ? "" : " shown here");
    shown.is_sum_of_tests = lists_all && !task.problem.is_scored && !result.is_overridden;
    return shown;
}

}  // namespace

StudentView view_for(const Student& student, const StudentResult& result, const Assignment& assignment) {
    const bool total_is_set_by_hand = result.is_overridden;
    StudentView view{assignment.name, student.id,         student.name,
                     result.total,    assignment.worth(), total_is_set_by_hand ? "" : result.lateness.account,
                     result.comment};
    for (std::size_t index = 0; index < result.tasks.size(); ++index)
        view.tasks.push_back(show_task(assignment.tasks[index], result.tasks[index]));
    view.total_so_far = result.total_so_far;
    return view;
}

std::string points_in_words(const std::optional<Rational>& points, const std::optional<Rational>& worth) {
    if (!points) return "no score";
    return fmt::format("{}{} points", points->to_string(), worth ? " of " + worth->to_string() : "");
}

}  // namespace grader::course
