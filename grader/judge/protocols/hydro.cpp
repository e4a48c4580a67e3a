#include "judge/protocols/hydro.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <string_view>

#include "base/bundle.hpp"
#include "base/text.hpp"
#include "runner/exec/exec.hpp"
#include "runner/language/program.hpp"

namespace grader::judge {
namespace {

constexpr const char* lemon_score_file = "feedback/score";
constexpr const char* lemon_message_file = "feedback/message";

bool has_exited(const runner::RunResult& result) {
    return result.ending == runner::Ending::exited;
}

[[noreturn]] void blame_checker(const CheckerRun& run) {
    throw std::runtime_error(fmt::format(
        "the {} {}\n{}", run.role, runner::describe_ending(run.outcome.result, run.problem.limits.validation),
        message_of(run)));
}

Feedback read_hydro_feedback(const CheckerRun& run) {
    const std::string_view said = run.outcome.errors.view().substr(0, 200);
    const bool failed_silently = !run.outcome.result.exited_with(0) && trim(said).empty();
    if (!has_exited(run.outcome.result) || failed_silently || said.starts_with("FAIL")) blame_checker(run);
    Rational share = said.starts_with("ok ") ? 1 : 0;
    for (const std::string_view start : {"points ", "partially correct ("}) {
        if (!said.starts_with(start)) continue;
        const std::string_view rest = said.substr(start.size());
        share = read_score(run, rest.substr(0, rest.find_first_of(" )\n")), "standard error");
        // Hydro takes a number above 1 for a percentage.
        if (share > 1) share = share / 100;
    }
    return feedback_by_share(run, share, message_of(run));
}

Feedback read_exit_status(const CheckerRun& run) {
    if (!has_exited(run.outcome.result)) blame_checker(run);
    return feedback_by_share(run, run.outcome.result.code == 0 ? 1 : 0,
                             message_of(run, {std::string(run.outcome.output.view())}));
}

Feedback read_lemon_feedback(const CheckerRun& run) {
    require_clean_exit(run);
    const Files files = unpack(run.outcome.files.view());
    const File* score = find_file(files, lemon_score_file);
    const File* message = find_file(files, lemon_message_file);
    const Rational points = score != nullptr && !trim(score->content).empty()
                                ? read_score(run, score->content, "its score file")
                                : 0;
    const Rational most = run.test.max_score.value_or(0);
    return feedback_by_share(run, most == 0 ? 1 : points / most,
                             message_of(run, {message != nullptr ? message->content : ""}));
}

Feedback read_syzoj_feedback(const CheckerRun& run) {
    require_clean_exit(run);
    const std::string_view percent = trim(run.outcome.output.view());
    return feedback_by_share(run, percent.empty() ? 0 : read_score(run, percent, "standard output") / 100,
                             message_of(run));
}

}  // namespace

const CheckerProtocol& hydro_protocol() {
    static const CheckerProtocol protocol{
        .paths = {checker_input_file, checker_output_file, checker_answer_file},
        .gave_verdict = has_exited,
        .read_feedback = read_hydro_feedback};
    return protocol;
}

const CheckerProtocol& hustoj_protocol() {
    static const CheckerProtocol protocol{
        .paths = {checker_input_file, checker_answer_file, checker_output_file},
        .gave_verdict = has_exited,
        .read_feedback = read_exit_status};
    return protocol;
}

const CheckerProtocol& lemon_protocol() {
    static const CheckerProtocol protocol{
        .paths = {checker_input_file, checker_output_file, checker_answer_file, points_argument,
                  lemon_score_file, lemon_message_file},
        .writes_feedback_files = true,
        .gave_verdict = runner::exits_cleanly,
        .read_feedback = read_lemon_feedback};
    return protocol;
}

const CheckerProtocol& qduoj_protocol() {
    static const CheckerProtocol protocol{.paths = {checker_input_file, checker_output_file},
                                          .gave_verdict = has_exited,
                                          .read_feedback = read_exit_status};
    return protocol;
}

const CheckerProtocol& syzoj_protocol() {
    static const CheckerProtocol protocol{.paths = {},
                                          .gave_verdict = runner::exits_cleanly,
                                          .read_feedback = read_syzoj_feedback,
                                          .fixed_names = {{"input", "answer", "user_out"}}};
    return protocol;
}

}  // namespace grader::judge
