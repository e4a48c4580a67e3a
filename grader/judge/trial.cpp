#include "judge/trial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <set>

#include "base/display.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "judge/assess.hpp"
#include "judge/faster_runtime.hpp"
#include "judge/tasks/batch.hpp"
#include "judge/test_run.hpp"

namespace grader::judge {
namespace {

constexpr std::size_t max_tried_samples = 20;
constexpr Bytes shown_of_a_sample = 2 * KiB;
constexpr Bytes shown_of_own_run = 16 * KiB;

/// Returns the problem with the submitter's input as its only test, and without any program that checks.
problem::Problem for_own_input(problem::Problem problem, const std::string& input) {
    const auto sample = std::ranges::find_if(problem.tests, &problem::TestCase::is_sample);
    problem::TestCase test{"your input", 0, problem::DataFile(Blob(input)), problem::DataFile(Blob())};
    if (sample != problem.tests.end() && !sample->is_static) {
        test.arguments = sample->arguments;
        test.files = sample->files;
    }
    problem.tests = {std::move(test)};
    problem.task_type = "batch";
    problem.checkers.clear();
    problem.interactor.reset();
    problem.channels.reset();
    problem.static_validator.reset();
    problem.custom_grader.reset();
    return problem;
}

problem::TestResult run_own_input(const TaskContext& setup, TestRunner& runner, const std::stop_token& stop) {
    const problem::Problem& problem = setup.problem;
    const runner::ActionResult outcome = runner.run_unchecked(0, stop);
    problem::TestResult result = assess(setup.program, outcome, limits_for(problem, 0));
    result.name = problem.tests.front().name;
    result.message = first_lines(result.message, 1);
    const Blob output = result.verdict == problem::Verdict::AC ? output_of(problem, outcome).value_or(Blob())
                                                               : outcome.output;
    result.excerpts = {{"output", abridged(output.view().substr(0, 2 * shown_of_own_run), shown_of_own_run)}};
    if (outcome.errors.size() > 0)
        result.excerpts.push_back({"stderr", abridged(outcome.errors.view(), shown_of_own_run)});
    return result;
}

/// Runs one sample, and keeps only what the submitter may see. The messages of a checker or an interactor,
/// and the files that it is given, are secret even on a sample.
problem::TestResult run_sample(const problem::Problem& problem, std::size_t index, TestRunner& runner,
                               const std::stop_token& stop) {
    const problem::TestCase& test = problem.tests[index];
    const auto [full, output] = runner.run_like(index, test.input.read(), test.answer.read(), stop);
    problem::TestResult shown{index, "", full.verdict, full.cpu, full.wall, full.memory};
    if (full.verdict == problem::Verdict::JE || !may_show_output(problem)) return shown;
    if (problem.compares_by_default() && full.verdict != problem::Verdict::AC) {
        shown.message = full.message;
        shown.excerpts = full.excerpts;
        if (full.verdict == problem::Verdict::WA) return shown;
    } else if (full.verdict != problem::Verdict::WA && full.verdict != problem::Verdict::AC) {
        shown.message = full.message;
    }
    if (problem.channels) return shown;
    shown.excerpts.push_back(problem.interactor
                                 ? problem::Excerpt{"interaction", full.transcript}
                                 : problem::Excerpt{"output", abridged(output.view(), shown_of_a_sample)});
    return shown;
}

std::vector<problem::TestResult> run_samples(const problem::Problem& problem, TestRunner& runner,
                                             const std::stop_token& stop) {
    std::vector<problem::TestResult> results;
    for (std::size_t index = 0; index < problem.tests.size() && results.size() < max_tried_samples; ++index) {
        if (!problem.tests[index].is_sample || problem.tests[index].is_static) continue;
        results.push_back(run_sample(problem, index, runner, stop));
        results.back().name = fmt::format("sample {}", results.size());
    }
    return results;
}

/// Returns the line number that a compiler's message gives for `file_name`, or 0 if it gives none.
std::size_t line_named_in(std::string_view message, const std::string& file_name) {
    std::size_t number = 0;
    for (const char* link : {":", "(", "\", line "}) {
        const std::size_t at = message.find(file_name + link);
        if (at == std::string_view::npos) continue;
        const std::string rest(message.substr(at + file_name.size() + std::strlen(link)));
        std::from_chars(rest.data(), rest.data() + rest.size(), number);
    }
    return number;
}

problem::Judgement try_in_own_language(const problem::Problem& problem, const runner::Submission& submission,
                                       const std::optional<std::string>& input, const JudgeContext& context,
                                       const std::stop_token& stop) {
    problem::Judgement judgement{.language = submission.language};
    try {
        if (input && !may_show_output(problem)) return judgement;
        const std::optional<problem::Problem> unchecked =
            input ? std::optional(for_own_input(problem, *input)) : std::nullopt;
        const problem::Problem& tried = unchecked ? *unchecked : problem;
        runner::Submission whole = submission;
        const runner::Build build =
            build_submission(tried, whole, runner::KeptBuilds::successes, context.languages, stop);
        if (!build.program) {
            judgement.verdict = problem::Verdict::CE;
            judgement.message = shown_compile_errors(build.message, problem, submission.files);
            return judgement;
        }
        const Policy policy{.rerun = true, .uses_cache = false};
        const Checker checker(tried, context.executor, context.languages, stop, policy.uses_cache);
        const TaskContext setup{tried, whole, *build.program, checker, policy, context.executor};
        TestRunner runner(setup);
        judgement.tests =
            input ? std::vector{run_own_input(setup, runner, stop)} : run_samples(tried, runner, stop);
        const auto failed = std::ranges::find_if(judgement.tests, [](const problem::TestResult& test) {
            return test.verdict != problem::Verdict::AC;
        });
        judgement.verdict = failed == judgement.tests.end() ? problem::Verdict::AC : failed->verdict;
    } catch (const std::exception& fault) {
        // The error goes only to the log, because it may quote a checker's source.
        log::warning(std::string("a trial run failed: ") + fault.what());
    }
    return judgement;
}

}  // namespace

problem::Judgement try_out(const problem::Problem& problem, const runner::Submission& submission,
                           const std::optional<std::string>& input, const JudgeContext& context,
                           const std::stop_token& stop) {
    const auto attempt = [&](const runner::Submission& one) {
        return try_in_own_language(problem, one, input, context, stop);
    };
    return with_faster_runtime(attempt(submission), submission, attempt, context.languages, stop);
}

std::string shown_compile_errors(const std::string& message, const problem::Problem& problem,
                                 const Files& own) {
    if (problem.included.empty()) return message;
    std::string places;
    for (const File& file : own) {
        const std::size_t length = split_lines(file.content).size();
        std::set<std::size_t> lines;
        for (const std::string_view line : split_lines(message)) {
            const std::size_t number = line_named_in(line, fs::path(file.name).filename());
            if (number > 0 && number <= length) lines.insert(number);
        }
        for (const std::size_t number : lines) places += fmt::format("{}, line {}\n", file.name, number);
    }
    return places + "The compiler's words are not shown, since they could quote files that the problem adds.";
}

}  // namespace grader::judge
