#include "judge/checker.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/text.hpp"
#include "problem/compare/compare.hpp"

namespace grader::judge {
namespace {

constexpr const char* testlib_output = "feedback/output";

Feedback compare_by_default(const problem::TestCase& test, const Checker::Texts& texts) {
    const problem::CompareOptions options = problem::CompareOptions::parse(test.output_validator_arguments);
    const std::optional<problem::Difference> difference =
        problem::compare(texts.answer, texts.output, options);
    if (!difference) return {};
    return {problem::Verdict::WA,
            difference->message,
            {{"expected line", difference->answer_line, difference->answer_mark},
             {"output line", difference->output_line, difference->output_mark}}};
}

/// Graders know only the four verdicts of their format.
std::string_view legacy_code(problem::Verdict verdict) {
    return to_string(verdict == problem::Verdict::MLE   ? problem::Verdict::RTE
                     : verdict == problem::Verdict::OLE ? problem::Verdict::WA
                                                        : verdict);
}

}  // namespace

Checker::Checker(const problem::Problem& problem, runner::Executor& executor, runner::Languages& languages,
                 const std::stop_token& stop, bool uses_cache)
    : problem_(problem),
      executor_(executor),
      uses_cache_(uses_cache),
      max_scores_(problem::max_test_scores(problem)) {
    const auto build = [&](const char* role, const runner::Submission& source) {
        try {
            runner::Build built = languages.build(source, {}, stop);
            if (!built.program) throw std::runtime_error(built.message);
            return std::move(*built.program);
        } catch (const std::exception& error) {
            throw std::runtime_error(
                fmt::format("the {} {} cannot be built: {}", role, source.name, error.what()));
        }
    };
    for (const runner::Submission& checker : problem.checkers) checkers_.push_back(build("checker", checker));
    if (problem.interactor) interactor_ = build("interactor", *problem.interactor);
    if (problem.static_validator) static_validator_ = build("static validator", *problem.static_validator);
    if (problem.custom_grader) grader_ = build("grader", *problem.custom_grader);
}

runner::Action Checker::action_for(const runner::Program& program, const problem::TestCase& test,
                                   const Texts& texts) const {
    const bool is_icpc = problem_.protocol == problem::Protocol::icpc;
    Words arguments =
        is_icpc ? Words{"test.in", "test.ans", "feedback/"} : Words{"test.in", testlib_output, "test.ans"};
    arguments.insert(arguments.end(), test.output_validator_arguments.begin(),
                     test.output_validator_arguments.end());
    runner::Action action = program.action(problem_.limits.validation, arguments);
    action.label += " on " + test.name;
    action.uses_cache = uses_cache_;
    Files files = texts.feedback;
    put_file(files, {"test.in", false, std::string(texts.input.view())});
    put_file(files, {"test.ans", false, std::string(texts.answer.view())});
    if (!is_icpc) put_file(files, {testlib_output, false, std::string(texts.output.view())});
    action.request.files = Blob(pack(std::move(files)));
    action.request.input = texts.output;
    action.request.command.folders = {"feedback"};
    action.request.collect = is_icpc ? "feedback" : "";
    action.remember_if = is_icpc ? gave_icpc_verdict : gave_testlib_verdict;
    return action;
}

Feedback Checker::check(const problem::TestCase& test, const Texts& texts,
                        const std::stop_token& stop) const {
    if (checkers_.empty()) return compare_by_default(test, texts);
    Feedback feedback;
    for (const runner::Program& checker : checkers_) {
        feedback =
            read_feedback(problem_.protocol, "checker", executor_.run(action_for(checker, test, texts), stop),
                          problem_.limits.validation);
        if (feedback.verdict != problem::Verdict::AC) break;
    }
    return with_points_weighed(test, std::move(feedback));
}

void Checker::add_interactor(runner::Action& action, const problem::TestCase& test,
                             const Texts& texts) const {
    runner::Action interactor = action_for(*interactor_, test, texts);
    interactor.request.collect = "feedback";
    // It must outlast the submission, whose waiting is the submission's fault.
    interactor.request.command.limits.wall += 12 * action.request.command.limits.wall;
    action.toolchain = Digest::of_parts(action.toolchain, interactor.toolchain);
    action.remember_if = interactor.remember_if;
    action.partner = std::move(interactor.request);
}

Feedback Checker::check_interaction(const problem::TestCase& test, Texts texts,
                                    const runner::RunOutcome& interactor, const std::stop_token& stop) const {
    Feedback feedback = with_points_weighed(
        test, read_feedback(problem_.protocol, "interactor", interactor, problem_.limits.validation));
    if (feedback.verdict != problem::Verdict::AC || checkers_.empty()) return feedback;
    // A testlib interactor leaves the last word to the checker, which reads what it wrote down.
    texts.output = notes_of(interactor);
    Feedback last = check(test, texts, stop);
    const bool adds_nothing = last.verdict == problem::Verdict::AC && !last.score && !last.multiplier;
    return adds_nothing && (feedback.score || feedback.multiplier) ? feedback : last;
}

Blob Checker::notes_of(const runner::RunOutcome& interactor) {
    const Files written = unpack(interactor.files.view());
    const File* notes = find_file(written, testlib_output);
    return notes != nullptr ? Blob(notes->content) : Blob();
}

Feedback Checker::with_points_weighed(const problem::TestCase& test, Feedback feedback) const {
    if (problem_.protocol != problem::Protocol::testlib) return feedback;
    if (feedback.score && test.full_marks)
        feedback.multiplier = *std::exchange(feedback.score, std::nullopt) / *test.full_marks;
    // testlib gives points in place of a verdict.
    const bool has_none = feedback.multiplier == Rational(0) ||
                          (feedback.score == Rational(0) && test.max_score != Rational(0));
    const bool has_only_some = feedback.multiplier && *feedback.multiplier < 1;
    if (has_none || (has_only_some && !problem_.is_scored)) feedback.verdict = problem::Verdict::WA;
    return feedback;
}

Feedback Checker::check_source(const problem::TestCase& test, const runner::Submission& submission,
                               const std::stop_token& stop) const {
    Words arguments = {submission.language, submission.entry_point, ".feedback/"};
    arguments.insert(arguments.end(), test.arguments.begin(), test.arguments.end());
    runner::Action action =
        static_validator_->action_from(".validator", problem_.limits.validation, arguments);
    action.request.files = Blob(pack(submission.files));
    action.request.command.folders = {".feedback"};
    action.request.collect = ".feedback";
    action.remember_if = gave_icpc_verdict;
    return read_feedback(problem::Protocol::icpc, "static validator", executor_.run(std::move(action), stop),
                         problem_.limits.validation);
}

problem::Grade Checker::grade(const problem::TestGroup& group, std::span<const problem::Grade> parts,
                              const std::stop_token& stop) const {
    std::string lines;
    for (const problem::Grade& part : parts)
        lines += fmt::format("{} {}\n", legacy_code(part.verdict), part.score.to_double());
    runner::Action action = grader_.value().action(problem_.limits.validation, group.legacy.flags);
    action.request.input = Blob(lines);
    action.remember_if = runner::exits_cleanly;
    const runner::ActionResult outcome = executor_.run(std::move(action), stop);
    const Words said = split_words(outcome.output.view());
    const std::optional<Rational> score = said.size() == 2 ? Rational::parse(said[1]) : std::nullopt;
    for (const problem::Verdict verdict :
         {problem::Verdict::AC, problem::Verdict::WA, problem::Verdict::RTE, problem::Verdict::TLE}) {
        if (outcome.result.exited_with(0) && score && said[0] == to_string(verdict)) return {verdict, *score};
    }
    throw std::runtime_error(fmt::format(
        "on {}, the grader printed {} and {}; it must print a verdict and a score\n{}", group.name,
        in_quotes(outcome.output.view()), runner::describe_ending(outcome.result, problem_.limits.validation),
        last_lines(outcome.errors.view(), 12)));
}

std::optional<Rational> Checker::score(std::size_t test, const Feedback& feedback) const {
    const problem::TestGroup& group = problem_.groups[problem_.tests[test].group];
    const bool is_accepted = feedback.verdict == problem::Verdict::AC;
    if (group.aggregation == problem::Aggregation::pass_fail) {
        const bool gives_less =
            feedback.score ? feedback.score < group.max_score : feedback.multiplier.value_or(1) < 1;
        if (!is_accepted || !gives_less || !group.max_score) return std::nullopt;
        throw std::runtime_error(fmt::format(
            "the checker gave a partial score, but {} is pass-fail; set its score_aggregation to min or sum",
            group.name));
    }
    if (group.aggregation == problem::Aggregation::legacy)
        return is_accepted ? feedback.score.value_or(group.legacy.accept_score) : group.legacy.reject_score;
    if (!is_accepted) return 0;

    const std::optional<Rational>& most = max_scores_[test];
    if (!most && !feedback.score)
        throw std::runtime_error("the test's score is unbounded, so the checker must write score.txt");
    Rational score = feedback.score ? *feedback.score : *most * feedback.multiplier.value_or(1);
    if (score < 0 || (most && score > *most + problem::score_slack())) {
        throw std::runtime_error(fmt::format("the checker gave the score {}, which must be from 0 {}",
                                             score.to_string(), most ? "to " + most->to_string() : "up"));
    }
    return most ? std::min(score, *most) : score;
}

}  // namespace grader::judge
