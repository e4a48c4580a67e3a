#include "judge/checker.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/text.hpp"
#include "compare/compare.hpp"

namespace grader {
namespace {

constexpr int accepting_status = 42;
constexpr int rejecting_status = 43;
constexpr std::size_t shown_feedback_lines = 12;

std::string feedback_text(const Files& feedback, const char* name) {
    const File* file = find_file(feedback, std::string("feedback/") + name);
    return file != nullptr ? first_lines(trim(file->content), shown_feedback_lines) : "";
}

void compare_by_default(const TestCase& test, const Checker::Texts& texts, TestResult& result) {
    const CompareOptions options = CompareOptions::parse(test.output_validator_arguments);
    const std::optional<Difference> difference = compare(texts.answer.view(), texts.output.view(), options);
    if (!difference) return;
    result.verdict = Verdict::WA;
    result.message = difference->message;
    result.excerpts = {{"expected line", difference->answer_line}, {"output line", difference->output_line}};
}

}  // namespace

Checker::Checker(const Problem& problem, Executor& executor, Languages& languages,
                 const std::stop_token& stop)
    : problem_(problem), executor_(executor), max_scores_(max_test_scores(problem)) {
    if (!problem.checker) return;
    try {
        Build build = languages.build(*problem.checker, problem.limits.compilation, stop);
        if (!build.program) throw std::runtime_error(build.message);
        validator_ = std::move(build.program);
    } catch (const std::exception& error) {
        throw std::runtime_error(
            fmt::format("the checker {} cannot be built: {}", problem.checker->name, error.what()));
    }
}

void Checker::check(const TestCase& test, const Texts& texts, TestResult& result,
                    const std::stop_token& stop) const {
    Files feedback;
    if (validator_) {
        feedback = run_validator(test, texts, result, stop);
    } else {
        compare_by_default(test, texts, result);
    }
    if (problem_.groups[test.group].aggregation == Aggregation::pass_fail) return;
    result.score = result.verdict == Verdict::AC ? score_of(test, feedback) : 0;
}

Files Checker::run_validator(const TestCase& test, const Texts& texts, TestResult& result,
                             const std::stop_token& stop) const {
    Words arguments = {"test.in", "test.ans", "feedback/"};
    arguments.insert(arguments.end(), test.output_validator_arguments.begin(),
                     test.output_validator_arguments.end());
    const ToolLimits& limits = problem_.limits.validation;
    Action action = validator_->action(limits, arguments);
    action.label += " on " + test.name;
    action.request.files = Blob(pack({{"test.in", false, std::string(texts.input.view())},
                                      {"test.ans", false, std::string(texts.answer.view())}}));
    action.request.input = texts.output;
    action.request.command.folders = {"feedback"};
    action.request.collect = "feedback";
    action.remember_if = [](const RunResult& run) {
        return run.exited_with(accepting_status) || run.exited_with(rejecting_status);
    };
    const ActionResult outcome = executor_.run(std::move(action), stop);

    Files feedback = unpack(outcome.files.view());
    Words said = {feedback_text(feedback, "judgemessage.txt"), feedback_text(feedback, "teammessage.txt"),
                  last_lines(outcome.errors.view(), shown_feedback_lines)};
    std::erase(said, "");
    if (!outcome.result.exited_with(accepting_status) && !outcome.result.exited_with(rejecting_status)) {
        said.insert(said.begin(),
                    fmt::format("the checker {}; it must exit with {} to accept or {} to reject",
                                describe_ending(outcome.result, limits), accepting_status, rejecting_status));
        throw std::runtime_error(join(said, "\n"));
    }
    result.verdict = outcome.result.code == accepting_status ? Verdict::AC : Verdict::WA;
    result.message =
        said.empty() && result.verdict == Verdict::WA ? "the checker rejected the output" : join(said, "\n");
    return feedback;
}

Rational Checker::score_of(const TestCase& test, const Files& feedback) const {
    const std::optional<Rational>& most = max_scores_[test.group];
    const File* score = find_file(feedback, "feedback/score.txt");
    const File* multiplier = find_file(feedback, "feedback/score_multiplier.txt");
    if (score != nullptr && multiplier != nullptr)
        throw std::runtime_error("the checker wrote both score.txt and score_multiplier.txt");
    if (!most && score == nullptr)
        throw std::runtime_error("the test's score is unbounded, so the checker must write score.txt");
    const File* given = score != nullptr ? score : multiplier;
    if (given == nullptr) return *most;

    const std::optional<Rational> value = Rational::parse(trim(given->content));
    const std::optional<Rational> bound = given == multiplier ? 1 : most;
    if (!value || *value < 0 || (bound && *value > *bound)) {
        throw std::runtime_error(fmt::format("the checker wrote {} to {}, which must hold a number from 0{}",
                                             in_quotes(trim(given->content)), given->name,
                                             bound ? " to " + bound->to_string() : " up"));
    }
    return given == multiplier ? *value * *most : *value;
}

}  // namespace grader
