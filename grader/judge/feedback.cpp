#include "judge/feedback.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/text.hpp"
#include "runner/language/program.hpp"

namespace grader::judge {
namespace {

constexpr int accepting_status = 42;
constexpr int rejecting_status = 43;
constexpr int testlib_points_status = 7;
constexpr std::size_t shown_feedback_lines = 12;

const File* feedback_file(const Files& files, std::string_view name) {
    const auto found = std::ranges::find_if(
        files, [&](const File& file) { return file.name.substr(file.name.find('/') + 1) == name; });
    return found == files.end() ? nullptr : &*found;
}

Rational read_score(std::string_view role, std::string_view text, std::string_view place) {
    if (const std::optional<Rational> value = Rational::parse(trim(text))) return *value;
    throw std::runtime_error(
        fmt::format("the {} wrote {} to {}, which must hold a number", role, in_quotes(trim(text)), place));
}

void read_icpc_files(std::string_view role, Feedback& feedback) {
    for (const auto& [name, target] :
         {std::pair{"score.txt", &feedback.score}, {"score_multiplier.txt", &feedback.multiplier}}) {
        const File* file = feedback_file(feedback.kept, name);
        if (file != nullptr && feedback.verdict == problem::Verdict::AC)
            *target = read_score(role, file->content, name);
    }
    if (feedback.score && feedback.multiplier)
        throw std::runtime_error(fmt::format("the {} wrote both score.txt and score_multiplier.txt", role));
    if (const File* next = feedback_file(feedback.kept, "nextpass.in"))
        feedback.next_input = Blob(next->content);
    std::erase_if(feedback.kept, [](const File& file) { return file.name.ends_with("/nextpass.in"); });
}

/// testlib's statuses for a partial score collide with its others, so its message decides.
bool read_testlib_score(std::string_view role, const runner::RunOutcome& outcome, Feedback& feedback) {
    const Words said = split_words(outcome.errors.view().substr(0, 200));
    if (outcome.result.ending != runner::Ending::exited || said.size() < 2) return false;
    if (said[0] == "points" && outcome.result.code == testlib_points_status) {
        feedback.score = read_score(role, said[1], "standard error");
    } else if (said.size() > 2 && said[0] == "partially" && said[2].starts_with('(') &&
               said[2].ends_with(')')) {
        feedback.multiplier = read_score(role, said[2].substr(1, said[2].size() - 2), "standard error") / 100;
    }
    return feedback.score || feedback.multiplier;
}

}  // namespace

bool gave_icpc_verdict(const runner::RunResult& result) {
    return result.exited_with(accepting_status) || result.exited_with(rejecting_status);
}

bool gave_testlib_verdict(const runner::RunResult& result) {
    // Accepted, wrong, presentation error, extra output, unexpected end of file.
    return std::ranges::any_of(std::array{0, 1, 2, 4, 8},
                               [&](int status) { return result.exited_with(status); });
}

Feedback read_feedback(problem::Protocol protocol, std::string_view role, const runner::RunOutcome& outcome,
                       const runner::ToolLimits& limits) {
    Feedback feedback;
    const bool is_icpc = protocol == problem::Protocol::icpc;
    if (is_icpc) feedback.kept = unpack(outcome.files.view());
    Words said;
    for (const char* name : {"judgemessage.txt", "teammessage.txt", "judgeerror.txt"}) {
        if (const File* file = feedback_file(feedback.kept, name))
            said.push_back(first_lines(trim(file->content), shown_feedback_lines));
    }
    said.push_back(last_lines(outcome.errors.view(), shown_feedback_lines));
    std::erase(said, "");
    feedback.message = join(said, "\n");
    if (const File* file = feedback_file(feedback.kept, "judgemessage.txt"))
        feedback.judge_message = abridged(file->content, 64 * KiB);

    if (!is_icpc && read_testlib_score(role, outcome, feedback)) return feedback;
    if (!(is_icpc ? gave_icpc_verdict : gave_testlib_verdict)(outcome.result)) {
        said.insert(said.begin(),
                    fmt::format("the {} {}; it must exit with {} to accept or {} to reject", role,
                                runner::describe_ending(outcome.result, limits),
                                is_icpc ? accepting_status : 0, is_icpc ? rejecting_status : 1));
        throw std::runtime_error(join(said, "\n"));
    }
    if (!outcome.result.exited_with(is_icpc ? accepting_status : 0)) feedback.verdict = problem::Verdict::WA;
    if (feedback.verdict == problem::Verdict::WA && said.empty())
        feedback.message = fmt::format("the {} rejected it", role);
    if (is_icpc) read_icpc_files(role, feedback);
    return feedback;
}

}  // namespace grader::judge
