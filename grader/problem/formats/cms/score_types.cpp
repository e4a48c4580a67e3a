#include "problem/formats/cms/score_types.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "base/display.hpp"
#include "base/pattern.hpp"
#include "base/text.hpp"
#include "problem/formats/settings.hpp"

namespace grader::problem {
namespace {

Aggregation aggregation_of_score_type(const Yaml& type) {
    const std::string& name = type.choice({"Sum", "GroupMin", "GroupMul", "GroupThreshold", "sum", "min"});
    if (name == "Sum" || name == "sum") return Aggregation::sum;
    return name == "GroupMul"         ? Aggregation::product
           : name == "GroupThreshold" ? Aggregation::pass_fail
                                      : Aggregation::min;
}

/// Reads which tests a subtask has: a count of the tests from `next` on, a regular expression, or a list of
/// names.
std::vector<std::size_t> tests_of_parameter(const Yaml& value, bool are_counts, const Task& task,
                                            std::size_t& next) {
    std::vector<std::size_t> tests;
    if (are_counts) {
        tests.resize(
            static_cast<std::size_t>(value.integer(1, static_cast<std::int64_t>(task.tests.size() - next))));
        std::iota(tests.begin(), tests.end(), std::exchange(next, next + tests.size()));
        return tests;
    }
    const Words names = value.texts();
    try {
        for (std::size_t index = 0; index < task.tests.size(); ++index) {
            const std::string& id = task.tests[index].id;
            if (value.is_list() ? std::ranges::count(names, id) > 0
                                : matches_somewhere("^(?:" + value.text() + ")", id))
                tests.push_back(index);
        }
    } catch (const std::invalid_argument& fault) {
        value.fail(in_quotes(value.text()) + " " + fault.what());
    }
    if (tests.empty() || (value.is_list() && tests.size() < names.size()))
        value.fail("names a test that the task does not have", "tests are called 000, 001 and so on");
    return tests;
}

/// A subtask is [points, tests, threshold], or a map with those values.
Yaml part_of_parameter(const Yaml& subtask, std::size_t index, const char* key) {
    const Yaml part = subtask.is_map()                 ? subtask[key]
                      : index < subtask.items().size() ? subtask.items()[index]
                                                       : Yaml();
    if (!part) subtask.fail(fmt::format("this subtask has no {}", key), "write it as [points, tests]");
    return part;
}

std::vector<Subtask> subtasks_of_parameters(const Yaml& parameters, Aggregation aggregation,
                                            const Task& task) {
    if (parameters.items().size() > max_subtasks)
        parameters.fail(fmt::format("has more than {} subtasks", max_subtasks));
    // A count looks like a test's name, but has no leading zero. All subtasks must be given in the same way.
    const bool are_counts = std::ranges::all_of(parameters.items(), [](const Yaml& item) {
        const Yaml tests = part_of_parameter(item, 1, "testcases");
        return tests.is_text() && !tests.text().starts_with('0') &&
               std::ranges::all_of(tests.text(), is_digit);
    });
    // The subtasks of GEN lend their names and validators if they correspond.
    const bool corresponds =
        task.subtasks.size() == parameters.items().size() && !task.subtasks.front().name.empty();
    std::vector<Subtask> subtasks;
    std::size_t next = 0;
    for (const Yaml& item : parameters.items()) {
        Subtask subtask = corresponds ? task.subtasks[subtasks.size()]
                                      : Subtask{fmt::format("subtask{}", subtasks.size() + 1)};
        subtask.points = read_points(part_of_parameter(item, 0, "max_score"));
        subtask.tests = tests_of_parameter(part_of_parameter(item, 1, "testcases"), are_counts, task, next);
        subtask.aggregation = aggregation;
        if (aggregation == Aggregation::pass_fail)
            subtask.threshold = read_points(part_of_parameter(item, 2, "threshold"));
        subtasks.push_back(std::move(subtask));
    }
    return subtasks;
}

}  // namespace

void apply_score_type(const CmsSettings& settings, const Problem& problem, Task& task) {
    const Yaml type = settings.values["score_type"];
    const Yaml parameters = settings.values["score_type_parameters"];
    if (parameters && !(type && settings.values["n_input"]))
        parameters.fail("CMS ignores score_type_parameters unless score_type and n_input are given too",
                        "add them, or remove it");
    const bool is_undivided = task.subtasks.size() == 1 &&
                              (task.subtasks.front().name.empty() || settings.file.extension() == ".orig");
    const Aggregation aggregation = type           ? aggregation_of_score_type(type)
                                    : is_undivided ? Aggregation::sum
                                                   : Aggregation::min;
    if (aggregation == Aggregation::pass_fail && (!parameters || problem.compares_by_default()))
        type.fail("GroupThreshold needs thresholds in score_type_parameters, and a checker", "add them");
    if (!parameters) {
        for (Subtask& subtask : task.subtasks) subtask.aggregation = aggregation;
        if (const Yaml total = settings.values["total_value"]; total && is_undivided)
            task.subtasks.front().points = read_points(total);
    } else if (aggregation != Aggregation::sum || parameters.is_list()) {
        task.subtasks = subtasks_of_parameters(parameters, aggregation, task);
    } else {
        Subtask all{.points = read_points(parameters) * std::ssize(task.tests),
                    .aggregation = Aggregation::sum};
        all.tests.resize(task.tests.size());
        std::iota(all.tests.begin(), all.tests.end(), 0);
        if (is_undivided) all.validators = task.subtasks.front().validators;
        task.subtasks = {std::move(all)};
    }
}

}  // namespace grader::problem
