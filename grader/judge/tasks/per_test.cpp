#include "judge/tasks/per_test.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "base/display.hpp"
#include "base/text.hpp"

namespace grader::judge {

std::vector<TestOutcome> PerTestTask::run(const TaskContext& context,
                                          std::span<const problem::TestCase> tests,
                                          const std::stop_token& stop) const {
    std::vector<TestOutcome> outcomes;
    for (const problem::TestCase& test : tests) {
        // Tests come together only if they are one test that several subtasks share.
        if (!outcomes.empty()) {
            outcomes.push_back(outcomes.front());
            outcomes.back().result.name = test.name;
            continue;
        }
        TestOutcome& outcome = outcomes.emplace_back();
        try {
            run_test(context, test, {test.input.read(), test.answer.read()}, outcome, stop);
            if (outcome.result.verdict == problem::Verdict::AC && outcome.feedback.next_input)
                throw std::runtime_error(fmt::format("the checker asks for more than the problem's {} passes",
                                                     context.problem.max_passes));
        } catch (const std::exception& fault) {
            outcome.result.verdict = problem::Verdict::JE;
            outcome.result.message = fault.what();
        }
        outcome.result.name = test.name;
    }
    return outcomes;
}

void take_feedback(Feedback feedback, TestOutcome& outcome) {
    outcome.result.verdict = feedback.verdict;
    outcome.result.message = feedback.message;
    outcome.result.excerpts = feedback.excerpts;
    outcome.result.judge_message = feedback.judge_message;
    outcome.feedback = std::move(feedback);
}

void show_data_of_failure(const Blob& input, problem::TestResult& result) {
    constexpr std::size_t shown_lines = 12;
    if (result.verdict == problem::Verdict::AC) return;
    std::string buffer;
    // A carriage return is escaped, because it would be invisible.
    const std::string text = replace_all(input.piece(0, 64 * KiB, buffer), "\r", "\\r");
    const std::string start = first_lines(text, shown_lines);
    const bool is_whole = first_lines(text, shown_lines + 1) == start && text.size() <= 4 * KiB;
    result.excerpts.insert(result.excerpts.begin(), {is_whole ? "input" : "start of input", start});
    if (!result.transcript.empty())
        result.excerpts.push_back({"interaction", last_lines(result.transcript, shown_lines)});
}

}  // namespace grader::judge
