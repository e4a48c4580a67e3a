#include "judge/diagnose.hpp"

#include <algorithm>

#include "base/display.hpp"
#include "base/log.hpp"
#include "judge/fault_reports.hpp"
#include "runner/language/sources.hpp"

namespace grader::judge {
namespace {

/// Limits the tests that are run again, for each of four kinds: crashes and wrong answers, on tests that are
/// shown to the submitter and on hidden tests.
constexpr std::size_t suspects_of_a_kind = 3;

/// Returns the failed tests to run again. Shown tests come first, because a fault on those can be explained
/// in full. The first and the last test of each kind are included, because the last tests tend to be the
/// large ones.
std::vector<const problem::TestResult*> suspects_among(const std::vector<problem::TestResult>& results,
                                                       const TaskContext& judged) {
    const Policy shown{.only = judged.policy.shown_tests};
    std::vector<const problem::TestResult*> suspects;
    for (const bool is_shown : {true, false}) {
        for (const problem::Verdict verdict : {problem::Verdict::RTE, problem::Verdict::WA}) {
            std::vector<const problem::TestResult*> alike;
            for (const problem::TestResult& result : results) {
                const problem::TestCase& test = judged.problem.tests[result.index];
                if (result.verdict == verdict && !test.is_static && shown.selects(test) == is_shown)
                    alike.push_back(&result);
            }
            const std::size_t count = std::min(alike.size(), suspects_of_a_kind);
            for (std::size_t taken = 0; taken < count; ++taken)
                suspects.push_back(alike[taken * (alike.size() - 1) / std::max<std::size_t>(count - 1, 1)]);
        }
    }
    return suspects;
}

std::optional<problem::Fault> run_sanitized(const TaskContext& judged, const Files& sources,
                                            const std::vector<const problem::TestResult*>& suspects,
                                            const std::stop_token& stop) {
    runner::Toolchain toolchain = *judged.program.toolchain;
    const runner::Recipe recipe = toolchain.recipe->sanitized();
    toolchain.recipe = &recipe;
    const runner::Build build =
        runner::compile(judged.submission, toolchain, judged.problem.limits.compilation, judged.executor,
                        stop, runner::KeptBuilds::successes);
    if (!build.program) {
        log::detail(judged.submission.name +
                    " cannot be built with sanitizers: " + first_lines(build.message, 3));
        return std::nullopt;
    }
    // Unoptimised code under the sanitizers needs several times as much time and memory.
    problem::Problem roomy = judged.problem;
    roomy.set_time_limit(3 * roomy.limits.time + std::chrono::seconds(2));
    roomy.set_memory_limit(2 * roomy.limits.memory + 512 * MiB);
    TestRunner runner(
        {roomy, judged.submission, *build.program, judged.checker, judged.policy, judged.executor});
    for (const problem::TestResult* suspect : suspects) {
        const runner::ActionResult outcome = runner.run_unchecked(suspect->index, stop);
        if (!outcome.result.ended_by_itself()) break;
        if (outcome.result.exited_with(0)) continue;
        std::optional<problem::Fault> fault = read_sanitizer_report(outcome.errors.view(), sources);
        // The sanitizers make stack frames larger, so the stack may overflow here although it did not in the
        // real run.
        if (!fault || (suspect->verdict == problem::Verdict::WA && fault->details == "stack-overflow"))
            continue;
        fault->test = suspect->index;
        return fault;
    }
    return std::nullopt;
}

}  // namespace

std::optional<problem::Fault> diagnose(const TaskContext& judged, TestRunner& runner,
                                       const std::vector<problem::TestResult>& results,
                                       const std::stop_token& stop) {
    const std::vector<const problem::TestResult*> suspects = suspects_among(results, judged);
    if (suspects.empty() || judged.program.toolchain == nullptr) return std::nullopt;
    const runner::Recipe& recipe = *judged.program.toolchain->recipe;
    Files sources = runner::prepare_sources(judged.submission, recipe).files;
    // The submitter may not see the files that the problem adds, so no faulty line is reported in them.
    for (const auto& [language, included] : judged.problem.included)
        std::erase_if(sources, [&](const File& source) {
            return std::ranges::count(included, source.content, &File::content) > 0;
        });
    try {
        if (!recipe.sanitizer.compile.empty()) return run_sanitized(judged, sources, suspects, stop);
        for (const problem::TestResult* suspect : suspects) {
            if (suspect->verdict != problem::Verdict::RTE) continue;
            std::optional<problem::Fault> fault =
                read_traceback(runner.run_unchecked(suspect->index, stop).errors.view(), sources);
            if (fault) fault->test = suspect->index;
            if (fault) return fault;
        }
    } catch (const std::exception& error) {
        log::detail(judged.submission.name + " cannot be diagnosed: " + error.what());
    }
    return std::nullopt;
}

}  // namespace grader::judge
