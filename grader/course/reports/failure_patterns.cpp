#include "course/reports/failure_patterns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/text.hpp"

namespace grader::course {
namespace {

const problem::Judgement* graded_judgement(const StudentResult& result, std::size_t task) {
    return result.tasks[task].status == GradingStatus::graded ? &checked_value(result.tasks[task].judgement)
                                                              : nullptr;
}

/// Returns a compiler's error without its file and line, which differ from student to student.
std::string compile_error_of(const std::string& message) {
    const std::vector<std::string_view> lines = split_lines(message);
    for (const std::string_view sign : {"error: ", "Error: ", "undefined reference"}) {
        for (const std::string_view line : lines) {
            if (contains(line, sign))
                return abridged(line.substr(line.substr(0, line.find(sign)).rfind(' ') + 1), 160);
        }
    }
    return first_lines(message, 1);
}

std::string cause_of_failure(const problem::Judgement& judgement, const problem::TestResult& first,
                             bool by_output) {
    if (judgement.fault && (!by_output || first.verdict != problem::Verdict::WA))
        return judgement.fault->kind;
    const bool message_tells_more =
        first.verdict == problem::Verdict::WA || first.verdict == problem::Verdict::RTE;
    return fmt::format("{} on {}{}", problem::in_words(first.verdict), first.name,
                       message_tells_more ? ": " + abridged(first_lines(first.message, 1), 200) : "");
}

using GroupsBySign = std::map<std::string, FailureGroup>;

void add_to_group(GroupsBySign& groups, std::size_t student, const FailureSigns& signs,
                  const std::string& cause) {
    groups.try_emplace(signs.verdicts + cause, FailureGroup{{}, signs.tests, cause})
        .first->second.students.push_back(student);
}

}  // namespace

std::optional<FailureSigns> failure_signs(const problem::Judgement& judgement) {
    FailureSigns signs;
    if (judgement.verdict == problem::Verdict::CE)
        signs.output_cause = signs.fault_cause = "does not compile: " + compile_error_of(judgement.message);
    if (judgement.fault) signs.fault_kind = judgement.fault->kind;
    for (const problem::TestResult& test : judgement.tests) {
        signs.verdicts += to_string(test.verdict);
        if (test.verdict == problem::Verdict::AC) continue;
        if (signs.tests.empty()) {
            signs.output_cause = cause_of_failure(judgement, test, true);
            signs.fault_cause = cause_of_failure(judgement, test, false);
        }
        signs.tests.push_back(test.index);
    }
    return signs.output_cause.empty() ? std::nullopt : std::optional(signs);
}

std::vector<FailureGroup> failure_groups(const std::vector<std::optional<FailureSigns>>& students) {
    GroupsBySign by_output;
    for (std::size_t student = 0; student < students.size(); ++student) {
        if (const std::optional<FailureSigns>& signs = students[student])
            add_to_group(by_output, student, *signs, signs->output_cause);
    }
    // One fault, such as reading past an array, can give each student a different output. So the students
    // whose output is unique are grouped again, by their fault.
    GroupsBySign by_fault;
    std::vector<FailureGroup> groups;
    for (auto& [sign, group] : by_output) {
        const FailureSigns& first = checked_value(students[group.students.front()]);
        if (group.students.size() == 1) {
            add_to_group(by_fault, group.students.front(), first, first.fault_cause);
            continue;
        }
        if (!first.fault_kind.empty() && group.cause != first.fault_kind)
            group.cause += " (" + first.fault_kind + ")";
        groups.push_back(std::move(group));
    }
    for (auto& [sign, group] : by_fault) {
        std::ranges::sort(group.students);
        if (group.students.size() > 1) groups.push_back(std::move(group));
    }
    std::ranges::stable_sort(groups, std::greater(),
                             [](const FailureGroup& group) { return group.students.size(); });
    return groups;
}

std::vector<FailureGroup> failure_groups(const std::vector<StudentResult>& results, std::size_t task) {
    std::vector<std::optional<FailureSigns>> students;
    students.reserve(results.size());
    for (const StudentResult& result : results) {
        const problem::Judgement* judgement = graded_judgement(result, task);
        students.push_back(judgement != nullptr ? failure_signs(*judgement) : std::nullopt);
    }
    return failure_groups(students);
}

std::vector<TestDifficulty> hardest_tests(const std::vector<StudentResult>& results, std::size_t task) {
    std::map<std::size_t, std::map<problem::Verdict, std::size_t>> counts;
    for (const StudentResult& result : results) {
        const problem::Judgement* judgement = graded_judgement(result, task);
        if (judgement == nullptr) continue;
        for (const problem::TestResult& test : judgement->tests) ++counts[test.index][test.verdict];
    }
    std::vector<TestDifficulty> tests;
    for (auto& [test, verdicts] : counts) {
        TestDifficulty difficulty{test, 0, verdicts[problem::Verdict::AC]};
        verdicts.erase(problem::Verdict::AC);
        if (verdicts.empty()) continue;
        for (const auto& [verdict, count] : verdicts) difficulty.failed += count;
        difficulty.tried += difficulty.failed;
        difficulty.commonest_failure =
            std::ranges::max_element(verdicts, {}, [](const auto& entry) { return entry.second; })->first;
        tests.push_back(difficulty);
    }
    std::ranges::stable_sort(tests, std::greater(), &TestDifficulty::failed);
    return tests;
}

}  // namespace grader::course
