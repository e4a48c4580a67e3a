#include "contest/rules/outcome.hpp"

#include <algorithm>

namespace grader::contest {
namespace {

bool has_legacy_flag(const problem::TestGroup& group, std::string_view flag) {
    return group.aggregation == problem::Aggregation::legacy &&
           std::ranges::count(group.legacy.flags, flag) > 0;
}

bool adds_up_its_parts(const problem::TestGroup& group) {
    if (group.aggregation != problem::Aggregation::legacy)
        return group.aggregation == problem::Aggregation::sum;
    return !group.legacy.is_custom && !has_legacy_flag(group, "min") && !has_legacy_flag(group, "max") &&
           !has_legacy_flag(group, "avg");
}

std::optional<Rational> worth_of(const problem::TestGroup& group) {
    if (!group.max_score && group.aggregation == problem::Aggregation::legacy)
        return group.legacy.accept_score;
    return group.max_score;
}

/// Splits a group's score into parts. The same problem always gives the same names, and the parts' scores add
/// up to at most the group's score.
std::vector<ScorePart> parts_of(const problem::Problem& problem, const problem::Judgement& judgement,
                                std::size_t index) {
    const problem::TestGroup& group = problem.groups[index];
    const Rational score = judgement.groups[index].score;
    std::vector<ScorePart> parts;
    Rational rest = score;
    for (std::size_t inner = index + 1; inner < problem.groups.size() && adds_up_its_parts(group); ++inner) {
        if (problem.groups[inner].parent != index) continue;
        if (problem.groups[inner].name == "sample" && has_legacy_flag(group, "ignore_sample")) continue;
        std::ranges::move(parts_of(problem, judgement, inner), std::back_inserter(parts));
        rest = rest - judgement.groups[inner].score;
    }
    const bool has_own_tests = std::ranges::count(problem.tests, index, &problem::TestCase::group) > 0;
    if (parts.empty()) return {{group.name, score, worth_of(group)}};
    if (has_own_tests) parts.push_back({group.name, rest, worth_of(group)});
    // The group scored less than the sum of its parts, because a required group failed or judging stopped
    // early. The parts then score 0.
    if (rest < 0) std::ranges::for_each(parts, [](ScorePart& part) { part.score = 0; });
    return parts;
}

}  // namespace

Outcome outcome_of(const problem::Problem& problem, const problem::Judgement& judgement) {
    Outcome outcome{judgement.has_judge_error() ? problem::Verdict::JE : judgement.verdict};
    if (outcome.verdict == problem::Verdict::JE) return outcome;
    outcome.passed_all = outcome.verdict == problem::Verdict::AC &&
                         std::ranges::count(judgement.tests, problem::Verdict::AC,
                                            &problem::TestResult::verdict) == std::ssize(judgement.tests);
    outcome.longest_time = judgement.longest_time();
    outcome.score = judgement.score.value_or(outcome.passed_all ? default_worth : 0);
    if (problem.is_scored && !judgement.groups.empty()) outcome.parts = parts_of(problem, judgement, 0);
    return outcome;
}

}  // namespace grader::contest
