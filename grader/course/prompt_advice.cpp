#include "course/prompt_advice.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "problem/compare/prompts.hpp"

namespace grader::course {

bool loses_by_prompts(const problem::Judgement& judgement) {
    return std::ranges::any_of(judgement.tests, [](const problem::TestResult& test) {
        return test.verdict == problem::Verdict::WA && test.message.ends_with(problem::only_prompts_differ);
    });
}

void warn_of_prompts(const Assignment& assignment, const std::vector<StudentResult>& results,
                     Diagnostics& warnings) {
    constexpr std::size_t always_many = 5;
    for (std::size_t index = 0; index < assignment.tasks.size(); ++index) {
        std::size_t judged = 0;
        std::size_t hit = 0;
        for (const StudentResult& result : results) {
            judged += result.tasks[index].judgement ? 1U : 0U;
            hit += result.tasks[index].loses_by_prompts ? 1U : 0U;
        }
        const Task& task = assignment.tasks[index];
        if (hit == 0 || (hit < always_many && 10 * hit < judged) || task.ignores_prompts.has_value())
            continue;
        const std::string message = fmt::format(
            "on {}, {} of {} {} tests only because of prompts and labels, such as \"Enter a number:\"",
            task.id, hit, count_of(judged, "student"), hit == 1 ? "fails" : "fail");
        if (assignment.settings) {
            warnings.warning(assignment.settings.diagnostic(Severity::warning, "").path, 0, message,
                             "to accept those, add the line \"ignore_prompts: true\" and grade again");
        } else {
            warnings.warning("", 0, message, "to accept those, grade again with --ignore-prompts");
        }
    }
}

}  // namespace grader::course
