#include "judge/protocols/protocol.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "base/display.hpp"
#include "judge/protocols/cms.hpp"
#include "judge/protocols/hydro.hpp"
#include "judge/protocols/icpc.hpp"
#include "judge/protocols/testlib.hpp"
#include "runner/language/program.hpp"

namespace grader::judge {

const CheckerProtocol& protocol_of(problem::Protocol name) {
    switch (name) {
        case problem::Protocol::icpc: return icpc_protocol();
        case problem::Protocol::testlib: return testlib_protocol();
        case problem::Protocol::cms: return cms_protocol();
        case problem::Protocol::hydro: return hydro_protocol();
        case problem::Protocol::hustoj: return hustoj_protocol();
        case problem::Protocol::lemon: return lemon_protocol();
        case problem::Protocol::qduoj: return qduoj_protocol();
        case problem::Protocol::syzoj: return syzoj_protocol();
    }
    throw std::logic_error("the checker's protocol is unknown");
}

Rational read_score(const CheckerRun& run, std::string_view text, std::string_view place) {
    if (const std::optional<Rational> value = Rational::parse(trim(text))) return *value;
    throw std::runtime_error(fmt::format("the {} wrote {} to {}, which must hold a number", run.role,
                                         in_quotes(trim(text)), place));
}

std::string message_of(const CheckerRun& run, Words notes) {
    constexpr std::size_t shown_lines = 12;
    for (std::string& note : notes) note = first_lines(trim(note), shown_lines);
    notes.push_back(last_lines(run.outcome.errors.view(), shown_lines));
    std::erase(notes, "");
    return join(notes, "\n");
}

void require_clean_exit(const CheckerRun& run) {
    if (run.outcome.result.exited_with(0)) return;
    const std::string message = message_of(run);
    throw std::runtime_error(
        fmt::format("the {} {}; it must exit with 0{}{}", run.role,
                    runner::describe_ending(run.outcome.result, run.problem.limits.validation),
                    message.empty() ? "" : "\n", message));
}

Feedback feedback_by_share(const CheckerRun& run, const Rational& share, std::string message) {
    if (share <= 0)
        return {problem::Verdict::WA,
                message.empty() ? fmt::format("the {} rejected it", run.role) : message};
    Feedback feedback{problem::Verdict::AC, std::move(message)};
    if (share != 1) feedback.multiplier = share;
    return feedback;
}

Feedback feedback_by_status(const CheckerRun& run, bool gave_verdict, int accepting_status,
                            int rejecting_status, std::string message) {
    if (!gave_verdict) {
        throw std::runtime_error(
            fmt::format("the {} {}; it must exit with {} to accept or {} to reject{}{}", run.role,
                        runner::describe_ending(run.outcome.result, run.problem.limits.validation),
                        accepting_status, rejecting_status, message.empty() ? "" : "\n", message));
    }
    if (run.outcome.result.exited_with(accepting_status)) return {problem::Verdict::AC, std::move(message)};
    return {problem::Verdict::WA, message.empty() ? fmt::format("the {} rejected it", run.role) : message};
}

}  // namespace grader::judge
