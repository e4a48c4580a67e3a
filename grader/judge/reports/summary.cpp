#include "judge/reports/summary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/checked_value.hpp"
#include "base/text.hpp"

namespace grader::judge {

bool was_misjudged(const SubmissionReport& submission) {
    return submission.judgement.has_judge_error() && !submission.judgement.language_missing;
}

bool is_sound(const ProblemReport& problem) {
    return !problem.has_failing_findings() &&
           std::ranges::none_of(problem.submissions, [](const SubmissionReport& submission) {
               return submission.as_expected == false || was_misjudged(submission);
           });
}

bool is_proved(const ProblemReport& problem) {
    return std::ranges::any_of(problem.submissions, [](const SubmissionReport& submission) {
        return submission.judgement.verdict == problem::Verdict::AC && !submission.judgement.tests.empty();
    });
}

VerificationOutcome outcome_of_verification(const ProblemReport& problem) {
    if (!is_sound(problem)) return {"FAILED", Tone::bad};
    return is_proved(problem) ? VerificationOutcome{"OK", Tone::good}
                              : VerificationOutcome{"UNPROVED", Tone::doubtful};
}

std::string tally_of(const ProblemReport& problem) {
    const auto count = [&](std::optional<bool> state) {
        return static_cast<std::size_t>(
            std::ranges::count(problem.submissions, state, &SubmissionReport::as_expected));
    };
    const auto findings = [&](Severity severity) {
        return static_cast<std::size_t>(
            std::ranges::count(problem.findings.all(), severity, &Diagnostic::severity));
    };
    std::string text =
        fmt::format("{} of {} as labelled", count(true), count_of(count(true) + count(false), "submission"));
    const bool has_run = std::ranges::any_of(problem.submissions, [](const SubmissionReport& submission) {
        return !submission.judgement.tests.empty();
    });
    if (!has_run && count(true) + count(false) == 0) {
        text = "no solution was run, so nothing was proved";
    } else if (!is_proved(problem) && is_sound(problem)) {
        text = "no solution was accepted, so nothing was proved; " + text;
    }
    if (count(std::nullopt) > 0) text += fmt::format(", {} not checked", count(std::nullopt));
    if (findings(Severity::error) > 0) text += ", " + count_of(findings(Severity::error), "error");
    if (findings(Severity::warning) > 0) text += ", " + count_of(findings(Severity::warning), "warning");
    return text;
}

std::vector<std::string> margins_in_words(const ProblemReport& problem) {
    if (!problem.margins) return {};
    const auto& [is_derived, lower, upper, slowest, fastest] = *problem.margins;
    const double limit = to_seconds(checked_value(problem.limits).time);
    std::vector<std::string> lines;
    if (slowest) {
        lines.push_back(fmt::format("{:.1f} times the {} of {} ({:g} wanted)",
                                    limit / std::max(to_seconds(slowest->time), 0.001),
                                    format_time(slowest->time), slowest->name, lower));
    }
    if (fastest) {
        lines.push_back(fmt::format("{} takes at least {:.1f} times as long ({:g} wanted)", fastest->name,
                                    to_seconds(fastest->time) / limit, upper));
    }
    return lines;
}

}  // namespace grader::judge
