#include "judge/protocols/cms.hpp"

#include <fmt/format.h>

#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include "base/display.hpp"
#include "base/text.hpp"
#include "runner/exec/exec.hpp"

namespace grader::judge {
namespace {

/// Returns the checker's message, with the stock messages that CMS would translate in English.
std::string cms_message_of(const CheckerRun& run) {
    std::string message = message_of(run);
    for (const auto& [code, words] : {std::pair{"translate:success", "the output is correct"},
                                      {"translate:partial", "the output is partially correct"},
                                      {"translate:wrong", "the output is not correct"}})
        message = replace_all(message, code, words);
    return message;
}

Feedback read_cms_feedback(const CheckerRun& run) {
    require_clean_exit(run);
    std::string message = cms_message_of(run);
    // The IOI's variant of testlib reports its own failure with these words, and a score of 0.
    if (message.starts_with("Judge Failure"))
        throw std::runtime_error(fmt::format("the {} failed: {}", run.role, message));
    const Rational outcome =
        read_score(run, first_lines(run.outcome.output.view().substr(0, KiB), 1), "standard output");
    const std::optional<Rational>& threshold = run.problem.groups[run.test.group].threshold;
    return feedback_by_share(run,
                             threshold ? Rational(outcome > 0 && outcome <= *threshold ? 1 : 0) : outcome,
                             std::move(message));
}

}  // namespace

const CheckerProtocol& cms_protocol() {
    static const CheckerProtocol protocol{
        .paths = {checker_input_file, checker_answer_file, checker_output_file},
        .gave_verdict = runner::exits_cleanly,
        .read_feedback = read_cms_feedback};
    return protocol;
}

}  // namespace grader::judge
