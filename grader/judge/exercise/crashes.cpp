#include "judge/exercise/crashes.hpp"

#include <algorithm>

#include "base/log.hpp"
#include "judge/exercise/requirements.hpp"
#include "judge/exercise/unit_tests.hpp"
#include "judge/exercise/valgrind.hpp"
#include "judge/fault_reports.hpp"

namespace grader::judge {
namespace {

constexpr std::size_t max_diagnosed_crashes = 3;

void diagnose_cases(const TaskContext& judged, const std::vector<problem::TestResult*>& crashes,
                    const std::stop_token& stop) {
    if (!lacking_requirements({{"valgrind"}}, *judged.program.toolchain, judged.executor, stop).empty())
        return;
    for (problem::TestResult* crash : crashes) crash->fault = find_crash(judged, crash->name, stop);
}

void diagnose_unit_tests(const TaskContext& judged, runner::Languages& languages,
                         const std::vector<problem::TestResult*>& crashes, const std::stop_token& stop) {
    const runner::Toolchain& toolchain = *judged.program.toolchain;
    if (toolchain.recipe->sanitizer.compile.empty()) return;
    const runner::Program program = unit_test_task().build_files(
        {exercise_of(judged.problem), toolchain, languages.executor(), judged.problem.limits.compilation,
         runner::KeptBuilds::successes, stop, /*sanitizes=*/true},
        judged.submission.files);
    const TaskContext sanitized{judged.problem, judged.submission, program,
                                judged.checker, judged.policy,     judged.executor};
    for (problem::TestResult* crash : crashes) {
        runner::Action action =
            unit_test_task().action_for(sanitized, judged.problem.tests[crash->index], {});
        action.time_limit.reset();
        runner::Command& command = action.request.command;
        command.environment.insert(command.environment.end(), toolchain.recipe->sanitizer.environment.begin(),
                                   toolchain.recipe->sanitizer.environment.end());
        command.limits.stack = 64 * MiB;
        crash->fault = read_sanitizer_report(judged.executor.run(std::move(action), stop).output.view(),
                                             judged.submission.files);
    }
}

}  // namespace

std::optional<problem::Fault> diagnose_exercise(const TaskContext& judged, runner::Languages& languages,
                                                std::vector<problem::TestResult>& results,
                                                const std::stop_token& stop) {
    std::vector<problem::TestResult*> crashes;
    for (problem::TestResult& result : results) {
        if (result.verdict == problem::Verdict::RTE && !result.fault &&
            contains(result.message, "killed by") && crashes.size() < max_diagnosed_crashes)
            crashes.push_back(&result);
    }
    try {
        if (!crashes.empty() && exercise_of(judged.problem).framework.empty())
            diagnose_cases(judged, crashes, stop);
        if (!crashes.empty() && !exercise_of(judged.problem).framework.empty())
            diagnose_unit_tests(judged, languages, crashes, stop);
    } catch (const BuildFailure& failure) {
        log::detail(judged.submission.name + " cannot be built with sanitizers: " + failure.message);
    } catch (const std::exception& error) {
        log::detail(judged.submission.name + " cannot be diagnosed: " + error.what());
    }
    for (problem::TestResult* crash : crashes) {
        if (crash->fault) crash->fault->test = crash->index;
    }
    const auto first =
        std::ranges::find_if(results, [](const problem::TestResult& one) { return one.fault.has_value(); });
    return first != results.end() ? first->fault : std::nullopt;
}

}  // namespace grader::judge
