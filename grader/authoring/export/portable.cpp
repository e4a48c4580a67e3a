#include "authoring/export/portable.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "authoring/export/wrappers.hpp"
#include "base/text.hpp"
#include "problem/compare/compare.hpp"
#include "problem/compare/prompts.hpp"
#include "problem/scoring.hpp"

namespace grader::authoring {
namespace {

/// Another judge's default validator would refuse the flags ignore_prompts and by_lines.
void replace_own_flags(problem::Problem& problem, Export& result) {
    bool uses_lines = false;
    bool uses_others = false;
    for (problem::TestCase& test : problem.tests) {
        if (std::erase(test.output_validator_arguments, problem::ignore_prompts_flag) > 0)
            result.losses.insert("ignore_prompts, so a program that prints prompts will fail there");
        const problem::CompareOptions options =
            problem::CompareOptions::parse(test.output_validator_arguments);
        uses_lines = uses_lines || options.lines != problem::LineRule::none;
        uses_others = uses_others || options.lines == problem::LineRule::none || options.tolerance.is_set();
    }
    if (uses_lines && !uses_others) {
        problem.checkers = {line_comparer()};
        problem.protocol = problem::Protocol::icpc;
        return;
    }
    for (problem::TestCase& test : problem.tests) {
        Words& flags = test.output_validator_arguments;
        const auto flag = std::ranges::find(flags, problem::by_lines_flag);
        if (flag == flags.end()) continue;
        flags.erase(flag, flag + 2);
        result.losses.insert("by_lines together with other ways of comparing");
    }
}

/// Gives the wrapper of each validator one argument for each run, which is that run's command line.
void list_validator_calls(const problem::Package& package, problem::TestCase& test) {
    const auto listed = package.plan.validator_calls.find(test.name);
    if (listed == package.plan.validator_calls.end()) return;
    for (const problem::ValidatorCall& call : listed->second) {
        Words command = call.arguments;
        command.insert(command.begin(), "validator");
        const std::string exports =
            call.environment.empty() ? "" : "export " + shell_command(call.environment) + "; ";
        test.input_validator_arguments[package.input_validators.at(call.validator).paths.front().stem()]
            .push_back(exports + shell_command(command));
    }
}

}  // namespace

problem::Problem portable_problem(const problem::Package& package, problem::Problem problem, Export& result) {
    const bool has_adapter = !problem.compares_by_default() && problem.protocol != problem::Protocol::icpc &&
                             problem.protocol != problem::Protocol::testlib;
    if (problem.compares_by_default()) replace_own_flags(problem, result);
    const bool uses_streams_as_fifos =
        problem.channels && problem.channels->processes == 1 && problem.channels->passes_paths;
    for (problem::TestCase& test : problem.tests) {
        list_validator_calls(package, test);
        const std::optional<Rational>& threshold = problem.groups[test.group].threshold;
        if (has_adapter)
            test.output_validator_arguments = {test.max_score.value_or(0).to_string(),
                                               threshold ? threshold->to_string() : "-"};
        if (uses_streams_as_fifos && problem.interactor)
            test.arguments = reads_first_fifo(*problem.interactor) ? Words{"/dev/stdin", "/dev/stdout"}
                                                                   : Words{"/dev/stdout", "/dev/stdin"};
        if (test.time_limit || test.memory_limit) result.losses.insert("limits that differ between tests");
    }
    if (problem.allows_older_standard)
        result.omissions.insert("the second try as C++17, which an older solution may need");
    for (const std::string& macro : problem.macros)
        result.omissions.insert("the macro " + macro +
                                ", which the graders and examples now define themselves");
    return problem;
}

}  // namespace grader::authoring
