#include <fmt/core.h>

#include <algorithm>

#include "authoring/exercise.hpp"
#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/log.hpp"
#include "judge/exercise/commands.hpp"
#include "judge/exercise/requirements.hpp"
#include "judge/exercise/unit_tests.hpp"

namespace grader::authoring {
namespace {

using namespace std::chrono_literals;

/// The solution gets this much time while the exercise's time limits are still unknown.
constexpr Duration time_for_whole_suite = 120s;
constexpr Duration time_for_one_case = 60s;
/// A test's limit is doubled until it is this many times what the solution needs.
constexpr int solution_time_margin = 5;

/// Returns the language of the wanted files. Bash stands in for a language without a recipe, whose tools a
/// case finds by itself.
std::string language_of_wanted(const problem::Exercise& exercise, const runner::Languages& languages) {
    for (const std::string& name : exercise.wanted) {
        for (const runner::Recipe& recipe : languages.recipes()) {
            if (recipe.detected && !recipe.auxiliary && recipe.is_source(name)) return recipe.code;
        }
    }
    return "bash";
}

class ExercisePreparer {
public:
    ExercisePreparer(problem::Package& package, const judge::JudgeContext& context,
                     const std::stop_token& stop)
        : package_(package),
          problem_(package.problem),
          exercise_(checked_value(package.problem.exercise)),
          context_(context),
          stop_(stop) {}

    void run() {
        if (exercise_.language.empty())
            exercise_.language = language_of_wanted(exercise_, context_.languages);
        problem_.languages = {exercise_.language};
        std::vector<problem::ListedTest> tests = package_.exercise_plan.cases;
        for (const problem::ListedTest& listed : tests) exercise_.tests[listed.name] = listed.test;
        require_installed();
        for (problem::ListedTest& listed : tests) write_expected(listed);
        if (package_.reference) {
            build_solution(*package_.reference);
            if (!exercise_.framework.empty()) tests = unit_tests();
            if (exercise_.framework.empty())
                parallel_for(tests.size(), context_.executor.jobs(),
                             [&](std::size_t index) { learn_case(tests[index]); });
        }
        problem::set_exercise_tests(std::move(tests), package_.exercise_plan, problem_);
        package_.timing.is_given = true;
        if (package_.reference) require_full_pass();
    }

private:
    void require_installed() const {
        Diagnostics faults;
        try {
            const runner::Toolchain& toolchain = context_.languages.toolchain_of(exercise_.language, stop_);
            for (const std::string& lack : judge::lacking_requirements(judge::requirements_of(exercise_),
                                                                       toolchain, context_.executor, stop_))
                faults.error(package_.exercise_plan.file, 0, lack);
        } catch (const runner::LanguageMissing& missing) {
            faults.error(package_.exercise_plan.file, 0, missing.what());
        }
        faults.throw_if_errors();
    }

    [[noreturn]] void refuse_solution(const std::string& message, const std::string& hint) const {
        throw InputError(checked_value(package_.reference).paths.front(), message, hint);
    }

    [[noreturn]] void refuse_failure(const problem::TestResult& test, const std::string& hint) const {
        if (test.verdict == problem::Verdict::JE) throw std::runtime_error(test.message);
        std::string details = test.message;
        if (test.fault)
            details +=
                fmt::format("\n{}, line {}: {}", test.fault->file, test.fault->line, test.fault->source_line);
        for (const problem::Excerpt& excerpt : test.excerpts)
            details += fmt::format("\n{}:\n  {}", excerpt.title, replace_all(excerpt.text, "\n", "\n  "));
        refuse_solution(
            fmt::format("fails its own {}\n{}", test.name.empty() ? "tests" : "test " + test.name, details),
            hint);
    }

    void build_solution(const problem::ProgramSource& source) {
        solution_ = source.read();
        solution_.language = exercise_.language;
        runner::Build build = judge::build_submission(problem_, solution_, runner::KeptBuilds::successes,
                                                      context_.languages, stop_);
        if (!build.program)
            refuse_solution(
                "cannot be built\n" + build.message,
                exercise_.language == "java"
                    ? "correct the solution or the tests, or put a lacking library's jar among the tests"
                    : "correct the solution or the tests, or name a lacking library in \"requires\"");
        program_ = std::move(*build.program);
    }

    /// Returns a longer limit for a test that the solution needs much time for, unless the exercise sets the
    /// limit.
    std::optional<Duration> limit_for(Duration needed) const {
        Duration limit = problem_.limits.time;
        while (!package_.timing.is_given && limit < needed * solution_time_margin) limit *= 2;
        return limit != problem_.limits.time ? std::optional(limit) : std::nullopt;
    }

    runner::ToolLimits limits_with(Duration time) const {
        runner::ToolLimits limits = judge::limits_for(problem_, 0);
        limits.time = std::max(limits.time, time);
        return limits;
    }

    std::vector<problem::ListedTest> unit_tests() {
        const judge::Checker checker(problem_, context_.executor, context_.languages, stop_);
        const auto discover = [&](const judge::Policy& policy) {
            runner::FreshRuns fresh_runs;
            return judge::discover_tests(
                {problem_, solution_, program_, checker, policy, context_.executor, &fresh_runs},
                limits_with(time_for_whole_suite), stop_);
        };
        judge::DiscoveredTests found = discover({});
        // A failure may have been cached from a flaky test, which must not block the exercise for good.
        if (!found.failed.empty() && found.failed.front().verdict != problem::Verdict::TLE)
            found = discover({.rerun = true});
        if (!found.failed.empty()) refuse_failure(found.failed.front(), "correct the solution or the test");
        if (found.passed.empty())
            throw InputError(package_.exercise_plan.file, exercise_.framework + " finds no test to run",
                             "check the framework's name, and that the tests are not all skipped");
        for (const std::string& name : found.skipped)
            package_.remarks.push_back({Severity::warning, package_.exercise_plan.file, 0,
                                        name + " is skipped even for the solution, so it does not count",
                                        ""});
        // Gradescope gives no points for a test without a weight.
        const bool has_weights = std::ranges::any_of(found.passed, [](const problem::ListedTest& listed) {
            return listed.settings.points.has_value();
        });
        for (std::size_t index = 0; index < found.passed.size(); ++index) {
            problem::ListedTest& listed = found.passed[index];
            if (has_weights && !listed.settings.points) listed.settings.points = 0;
            listed.test.time_limit = limit_for(found.times[index]);
        }
        return std::move(found.passed);
    }

    void write_expected(problem::ListedTest& listed) const {
        if (!listed.writes_expected) return;
        const problem::CommandCase& writer = *listed.writes_expected;
        const runner::Program given{"", Blob(pack(exercise_.given)),
                                    &context_.languages.toolchain_of(exercise_.language, stop_)};
        const runner::ActionResult run = context_.executor.run(
            judge::action_of_case(given, writer, limits_with(time_for_one_case)), stop_);
        for (std::size_t index = 0; index < writer.checks.size(); ++index) {
            const std::optional<std::string> text = judge::subject_of(writer.checks[index], run);
            if (!text || !run.result.ended_by_itself())
                throw InputError(package_.root / writer.checks[index].subject,
                                 "is not written by the commands before its test", "correct them");
            listed.test.command.checks[index].matcher.texts = {*text};
        }
    }

    void learn_case(problem::ListedTest& listed) const {
        problem::CommandCase& command = listed.test.command;
        if (listed.checks_from_solution.empty() && (package_.timing.is_given || listed.settings.time_limit))
            return;
        const runner::ActionResult run = context_.executor.run(
            judge::action_of_case(program_, command, limits_with(time_for_one_case)), stop_);
        if (run.result.ended_by_itself()) listed.test.time_limit = limit_for(run.result.cpu);
        for (const std::size_t index : listed.checks_from_solution)
            command.checks[index].matcher.texts = {
                judge::subject_of(command.checks[index], run).value_or("")};
    }

    void warn_of_partial_credit(const problem::Judgement& judgement) const {
        for (const problem::TestResult& test : judgement.tests) {
            if (test.score && test.score != problem_.tests[test.index].max_score)
                log::warning(fmt::format("{}: even the solution earns only a part of the points of {}",
                                         package_.exercise_plan.file.native(), test.name));
        }
    }

    /// The solution is judged as a student's hand-in will be, in the same runs and under the same limits.
    void require_full_pass() const {
        judge::Observer observer;
        const auto judged = [&](const judge::Policy& policy) {
            return judge::judge(problem_, solution_, policy, context_, observer, stop_);
        };
        problem::Judgement judgement = judged({});
        if (judgement.verdict != problem::Verdict::AC) judgement = judged({.rerun = true});
        const problem::TestResult* failed = judgement.deciding_test();
        if (judgement.verdict == problem::Verdict::AC) {
            warn_of_partial_credit(judgement);
            return;
        }
        if (failed == nullptr) throw std::runtime_error(judgement.message);
        refuse_failure(
            *failed,
            failed->verdict == problem::Verdict::TLE ? "raise the time limit"
            : exercise_.framework.empty()
                ? "correct the solution or the case"
                : "the test passed in an earlier run, so make it independent of chance and of other tests");
    }

    problem::Package& package_;
    problem::Problem& problem_;
    problem::Exercise& exercise_;
    const judge::JudgeContext& context_;
    const std::stop_token& stop_;
    runner::Submission solution_;
    runner::Program program_;
};

}  // namespace

void prepare_exercise(problem::Package& package, const judge::JudgeContext& context,
                      const std::stop_token& stop) {
    if (package.problem.exercise) ExercisePreparer(package, context, stop).run();
}

}  // namespace grader::authoring
