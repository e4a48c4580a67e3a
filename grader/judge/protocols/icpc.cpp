#include "judge/protocols/icpc.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "base/display.hpp"

namespace grader::judge {
namespace {

constexpr int icpc_accepting_status = 42;
constexpr int icpc_rejecting_status = 43;

bool gave_icpc_verdict(const runner::RunResult& result) {
    return result.exited_with(icpc_accepting_status) || result.exited_with(icpc_rejecting_status);
}

Feedback read_icpc_feedback(const CheckerRun& run) {
    Files files = unpack(run.outcome.files.view());
    const auto written = [&](const char* name) {
        return find_file(files, fmt::format("{}/{}", feedback_folder, name));
    };
    Words notes;
    for (const char* name : {"judgemessage.txt", "teammessage.txt", "judgeerror.txt"}) {
        if (const File* file = written(name)) notes.push_back(file->content);
    }
    Feedback feedback = feedback_by_status(run, gave_icpc_verdict(run.outcome.result), icpc_accepting_status,
                                           icpc_rejecting_status, message_of(run, std::move(notes)));
    if (const File* file = written("judgemessage.txt"))
        feedback.judge_message = abridged(file->content, 64 * KiB);
    for (const auto& [name, target] :
         {std::pair{"score.txt", &feedback.score}, {"score_multiplier.txt", &feedback.multiplier}}) {
        const File* file = written(name);
        if (file != nullptr && feedback.verdict == problem::Verdict::AC)
            *target = read_score(run, file->content, name);
    }
    if (feedback.score && feedback.multiplier)
        throw std::runtime_error(
            fmt::format("the {} wrote both score.txt and score_multiplier.txt", run.role));
    if (const File* next = written("nextpass.in")) feedback.next_input = Blob(next->content);
    std::erase_if(files, [](const File& file) { return file.name.ends_with("/nextpass.in"); });
    feedback.kept = std::move(files);
    return feedback;
}

}  // namespace

const CheckerProtocol& icpc_protocol() {
    static const CheckerProtocol protocol{
        .paths = {checker_input_file, checker_answer_file, std::string(feedback_folder) + "/"},
        .writes_feedback_files = true,
        .gave_verdict = gave_icpc_verdict,
        .read_feedback = read_icpc_feedback,
        .gives_paths_to_manager = true};
    return protocol;
}

}  // namespace grader::judge
