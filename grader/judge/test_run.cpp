#include "judge/test_run.hpp"

#include <fmt/core.h>

#include <bit>

#include "base/display.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "judge/assess.hpp"

namespace grader::judge {
namespace {

constexpr std::size_t shown_data_lines = 12;

problem::Excerpt input_excerpt(const Blob& whole) {
    std::string buffer;
    // A carriage return would be invisible.
    const std::string input = replace_all(whole.piece(0, 64 * KiB, buffer), "\r", "\\r");
    const std::string start = first_lines(input, shown_data_lines);
    const bool is_whole = first_lines(input, shown_data_lines + 1) == start && input.size() <= 4 * KiB;
    return {is_whole ? "input" : "start of input", start};
}

void add_after_summary(problem::TestResult& result, const std::string& note) {
    const std::size_t end_of_summary = std::min(result.message.find('\n'), result.message.size());
    result.message.insert(end_of_summary, result.message.empty() ? note : "\n" + note);
}

void take_verdict(const Feedback& feedback, problem::TestResult& result) {
    result.verdict = feedback.verdict;
    result.message = feedback.message;
    result.excerpts = feedback.excerpts;
    result.judge_message = feedback.judge_message;
}

}  // namespace

const File* answer_for(const runner::Submission& submission, const problem::TestCase& test) {
    for (const std::string& stem : {test.name, fs::path(test.name).filename().string()}) {
        for (const char* ending : {".out", ".ans", ".txt"}) {
            if (const File* file = find_file(submission.files, stem + ending)) return file;
        }
    }
    return nullptr;
}

runner::ToolLimits TestRunner::limits_for(const Checker::Texts& texts) const {
    // Rounded, so that a small change to an answer leaves the limit, and so the remembered run, as it is.
    const Bytes room_for_answer = std::max(default_output_limit, std::bit_ceil(2 * texts.answer.size()));
    return {problem_.limits.time, problem_.limits.memory, problem_.limits.output.value_or(room_for_answer)};
}

runner::Action TestRunner::action_for(const problem::TestCase& test, const Checker::Texts& texts,
                                      const runner::ToolLimits& limits) {
    runner::Action action = program_->action(limits, test.arguments);
    action.label += " on " + test.name;
    action.time_limit = limits.time;
    action.uses_cache = policy_.uses_cache;
    action.watch_for = policy_.watch_for;
    action.request.command.may_write = problem_.allows_file_writing;
    Files files = test.files.empty() ? Files() : read_tree(test.files);
    if (!problem_.input_file.empty())
        put_file(files, {problem_.input_file, false, std::string(texts.input.view())});
    if (!files.empty()) action.request.files = Blob(pack(std::move(files)));
    action.request.collect = problem_.output_file;
    if (problem_.interactor) checker_.add_interactor(action, test, texts);
    if (!problem_.interactor && problem_.input_file.empty()) action.request.input = texts.input;

    // A test that several groups share is run once, even when earlier runs are not to be reused.
    if (policy_.rerun) action.fresh_runs = &fresh_runs_;
    return action;
}

Feedback TestRunner::run_pass(const problem::TestCase& test, Checker::Texts& texts,
                              problem::TestResult& result, const std::stop_token& stop) {
    const runner::ToolLimits limits = limits_for(texts);
    const runner::ActionResult outcome = executor_.run(action_for(test, texts, limits), stop);
    result = assess(*program_, outcome, limits);
    result.transcript = outcome.transcript;

    Feedback feedback{result.verdict};
    if (problem_.interactor) {
        if (result.was_idle && outcome.both_were_idle())
            add_after_summary(result,
                              "hint: flush the output after each line, or the other side never sees it");
        // Whoever failed first is to blame; the other side only failed to go on alone. But waiting for an
        // interactor that never ends is no failure.
        const bool interactor_hung = result.was_idle && !outcome.partner.result.ended_by_itself();
        if (result.verdict != problem::Verdict::AC && outcome.program_closed_first && !interactor_hung)
            return feedback;
        feedback = checker_.check_interaction(test, texts, outcome.partner, stop);
        if (result.verdict != problem::Verdict::AC && feedback.verdict == problem::Verdict::AC)
            return {result.verdict};
    } else {
        texts.output = outcome.output;
        if (result.verdict != problem::Verdict::AC) return feedback;
        if (!problem_.output_file.empty()) {
            const Files written = unpack(outcome.files.view());
            const File* output = find_file(written, problem_.output_file);
            texts.output = Blob(output != nullptr ? output->content : "");
            if (output == nullptr)
                feedback = {problem::Verdict::WA, "it did not write the file " + problem_.output_file};
        }
        if (feedback.verdict == problem::Verdict::AC) feedback = checker_.check(test, texts, stop);
    }
    take_verdict(feedback, result);
    if (result.verdict == problem::Verdict::WA && !problem_.interactor)
        explain_by_errors(*program_, outcome, limits, result);
    return feedback;
}

Feedback TestRunner::run_passes(const problem::TestCase& test, Checker::Texts& texts,
                                problem::TestResult& result, const std::stop_token& stop) {
    for (int pass = 1;; ++pass) {
        const problem::TestResult earlier = result;
        Feedback feedback = run_pass(test, texts, result, stop);
        // The limits hold for each pass by itself.
        result.cpu = std::max(result.cpu, earlier.cpu);
        result.wall = std::max(result.wall, earlier.wall);
        result.memory = std::max(result.memory, earlier.memory);
        result.measurements = std::max(result.measurements, earlier.measurements);
        if (result.verdict != problem::Verdict::AC) {
            if (problem_.most_passes > 1) result.message = fmt::format("pass {}: {}", pass, result.message);
            result.excerpts.insert(result.excerpts.begin(), input_excerpt(texts.input));
            if (!result.transcript.empty())
                result.excerpts.push_back({"interaction", last_lines(result.transcript, shown_data_lines)});
            return feedback;
        }
        if (!feedback.next_input) return feedback;
        if (pass == problem_.most_passes)
            throw std::runtime_error(
                fmt::format("the checker asks for more than the problem's {} passes", pass));
        texts = {*feedback.next_input, texts.answer, {}, std::move(feedback.kept)};
    }
}

problem::TestResult TestRunner::run(std::size_t test, const std::stop_token& stop) {
    std::optional<Checker::Texts> texts;
    return run_with(test, texts, stop);
}

TestRunner::Attempt TestRunner::run_like(std::size_t test, const Blob& input, const Blob& answer,
                                         const std::stop_token& stop) {
    std::optional texts = Checker::Texts{input, answer};
    problem::TestResult result = run_with(test, texts, stop);
    return {std::move(result), texts->output};
}

runner::ActionResult TestRunner::run_unchecked(std::size_t test, const std::stop_token& stop) {
    const problem::TestCase& data = problem_.tests[test];
    const Checker::Texts texts{data.input.read(), data.answer.read()};
    return executor_.run(action_for(data, texts, limits_for(texts)), stop);
}

/// Only earlier tests use up the room, so that the first failure keeps its output whichever test ends first.
bool TestRunner::has_room_for_output(std::size_t test, Bytes size) {
    const std::lock_guard lock(outputs_mutex_);
    Bytes total = size;
    for (const auto& [other, kept] : kept_outputs_) total += other < test ? kept : 0;
    if (total > max_kept_output) return false;
    kept_outputs_[test] = size;
    return true;
}

problem::TestResult TestRunner::run_with(std::size_t test, std::optional<Checker::Texts>& texts,
                                         const std::stop_token& stop) {
    const problem::TestCase& data = problem_.tests[test];
    problem::TestResult result;
    try {
        Feedback feedback;
        if (data.is_static) {
            take_verdict(feedback = checker_.check_source(data, submission_, stop), result);
        } else if (program_ != nullptr) {
            if (!texts) texts = {data.input.read(), data.answer.read()};
            feedback = run_passes(data, *texts, result, stop);
        } else if (const File* answer = answer_for(submission_, data)) {
            texts = {data.input.read(), data.answer.read(), Blob(answer->content)};
            take_verdict(feedback = checker_.check(data, *texts, stop), result);
        } else {
            take_verdict(feedback = {problem::Verdict::WA,
                                     "there is no file " + fs::path(data.name).filename().string() + ".out"},
                         result);
        }
        result.score = checker_.score(test, feedback);
        if (result.measurements > 1) {
            add_after_summary(
                result,
                fmt::format(
                    "the time was near the limit, so it was measured again with nothing else running; "
                    "the best of {} runs counts",
                    result.measurements));
        }
    } catch (const std::exception& fault) {
        result.verdict = problem::Verdict::JE;
        result.message = fault.what();
    }
    if (policy_.keeps_failed_output && result.verdict != problem::Verdict::AC && texts &&
        !problem_.interactor && has_room_for_output(test, texts->output.size()))
        result.output = texts->output.view();
    result.index = test;
    result.name = data.name;
    return result;
}

}  // namespace grader::judge
