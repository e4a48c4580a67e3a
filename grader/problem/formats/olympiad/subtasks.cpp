#include "problem/formats/olympiad/subtasks.hpp"

#include <fmt/format.h>

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/display.hpp"
#include "base/text.hpp"
#include "problem/compare/lines.hpp"
#include "problem/package/test_files.hpp"

namespace grader::problem {
namespace {

/// Returns the test with those of its files that exist, and with no name or group yet.
TestCase open_task_test(const Package& package, const TaskTest& source, IrregularLineEnds& line_ends,
                        Diagnostics& diagnostics) {
    TestCase test;
    const fs::path input = package.data / source.place.input;
    const fs::path answer = package.data / source.place.answer;
    if (fs::exists(input)) {
        test.input = open_data_file(input, false, line_ends, diagnostics);
    } else if (!source.recipe.generator && !source.recipe.given.contains(".in")) {
        diagnostics.error(input, 0, "is missing, and the task has no generator that makes it",
                          "add the file");
    }
    if (fs::exists(answer)) test.answer = open_data_file(answer, false, line_ends, diagnostics);
    if (package.problem.compares_by_default())
        test.output_validator_arguments = {"case_sensitive", by_lines_flag, "words"};
    test.is_sample = source.is_sample;
    return test;
}

void check_subtasks(const Package& package, const Task& task) {
    const fs::path plan = package.root / package.plan.path;
    std::size_t total = 0;
    std::set<std::string> names;
    for (const Subtask& subtask : task.subtasks) {
        total += subtask.tests.size();
        if (!names.insert(group_name_of(subtask)).second)
            throw InputError(plan, "has two subtasks called " + in_quotes(subtask.name), "rename one");
        if (subtask.tests.empty() && subtask.points > 0 && !task.tests.empty())
            throw InputError(plan, "has no test in the subtask " + in_quotes(subtask.name),
                             "add one, or remove the subtask");
    }
    if (total > 5 * max_task_tests || task.subtasks.size() > max_subtasks)
        throw InputError(plan, fmt::format("has more than {} subtasks, or more than {} tests in them",
                                           max_subtasks, 5 * max_task_tests));
}

/// Returns the index of the subtask's group.
std::size_t add_group_for(Problem& problem, const Subtask& subtask) {
    TestGroup group{group_name_of(subtask), 0, subtask.aggregation, subtask.points};
    group.threshold = subtask.threshold;
    if (subtask.name.empty()) {
        group.parent.reset();
        problem.groups.front() = std::move(group);
        return 0;
    }
    TestGroup& root = problem.groups.front();
    root.aggregation = Aggregation::sum;
    root.max_score = root.max_score.value_or(0) + subtask.points;
    problem.groups.push_back(std::move(group));
    return problem.groups.size() - 1;
}

}  // namespace

void use_olympiad_conventions(Package& package, const std::string& plan_file) {
    package.plan.path = plan_file;
    package.plan.keeps_other_files = true;
    package.problem.allows_older_standard = true;
    package.conventions.input_validator_protocol = Protocol::testlib;
    // These formats ask for no margin between the solutions' times and the limit.
    package.timing = {.is_given = true, .lower_margin = 1, .upper_margin = 1};
}

std::string group_name_of(const Subtask& subtask) {
    return replace_all(subtask.name, "/", "-");
}

void add_task(Package& package, const Task& task, Diagnostics& diagnostics) {
    check_subtasks(package, task);
    Problem& problem = package.problem;
    problem.is_scored = true;
    IrregularLineEnds line_ends;
    std::map<std::size_t, TestCase> opened;
    for (const Subtask& subtask : task.subtasks) {
        if (subtask.tests.empty()) continue;
        const std::size_t group = add_group_for(problem, subtask);
        for (const std::size_t index : subtask.tests) {
            const TaskTest& source = task.tests.at(index);
            const auto [entry, is_first] = opened.try_emplace(index);
            if (is_first)
                diagnostics.attempt(
                    [&] { entry->second = open_task_test(package, source, line_ends, diagnostics); });
            TestCase& test = problem.tests.emplace_back(entry->second);
            test.name = subtask.name.empty() ? source.id : group_name_of(subtask) + "/" + source.id;
            test.group = group;
            test.is_sample = test.is_sample && is_first;
            // A threshold decides the verdict, so subtasks with different thresholds cannot share one.
            test.shared_key = source.id + (subtask.threshold ? " " + subtask.threshold->exact_text() : "");
            package.places[test.name] = source.place;
            (package.plan.tests[test.name] = source.recipe).solution = package.reference;
            package.plan.validator_calls[test.name] = subtask.validators;
        }
    }
    line_ends.report(diagnostics);
}

Rule full_score_rule(const TestGroup& group) {
    const Rational most = group.max_score.value_or(0);
    return {.permitted = {Verdict::AC}, .tests = group.name, .score = std::pair(most, most)};
}

Rule partial_score_rule(const TestGroup& group) {
    const Rational most = group.max_score.value_or(0);
    // The share of a group that is worth nothing cannot be told from its score.
    return {.permitted = group.aggregation == Aggregation::sum ? Verdicts() : Verdicts{Verdict::AC},
            .tests = group.name,
            .score = std::pair(Rational(0), most),
            .is_partial = most > 0};
}

}  // namespace grader::problem
