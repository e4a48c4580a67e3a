#include "problem/expectation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/display.hpp"
#include "base/text.hpp"
#include "problem/problem.hpp"
#include "problem/scoring.hpp"

namespace grader::problem {
namespace {

using Shortfall = std::optional<std::string>;

bool is_among(Verdict verdict, const Verdicts& verdicts) {
    return verdicts.contains(verdict) || (verdict == Verdict::MLE && verdicts.contains(Verdict::RTE)) ||
           (verdict == Verdict::OLE && verdicts.contains(Verdict::WA));
}

template <class Range>
std::string listed(const Range& verdicts, std::string_view separator = " or ") {
    std::vector<std::string> names;
    names.reserve(verdicts.size());
    for (const Verdict verdict : verdicts) names.emplace_back(to_string(verdict));
    return join(names, separator);
}

Shortfall verdict_shortfall(const Rule& rule, const Judgement& judgement) {
    bool has_required = rule.required.empty();
    bool has_message = rule.message.empty();
    for (const TestResult& test : judgement.tests) {
        if (!rule.covers(test.name)) continue;
        if (!rule.permitted.empty() && !is_among(test.verdict, rule.permitted)) {
            return fmt::format("it should get only {}, but gets {} on {}", listed(rule.permitted),
                               to_string(test.verdict), test.name);
        }
        has_required = has_required || is_among(test.verdict, rule.required);
        has_message =
            has_message || contains(test.message, rule.message) || contains(test.judge_message, rule.message);
    }
    const std::string where = rule.tests.empty() ? "some test" : "some test of " + rule.tests;
    if (!has_required)
        return fmt::format("it should get {} on {}, but does on none", listed(rule.required), where);
    if (!has_message) return fmt::format("the checker should say {} on {}", in_quotes(rule.message), where);
    return std::nullopt;
}

Shortfall score_shortfall(const Rule& rule, const Judgement& judgement) {
    if (!rule.score || !judgement.score) return std::nullopt;
    const Rational slack = score_slack();
    const auto& [least, most] = *rule.score;
    for (const GroupResult& group : judgement.groups) {
        const bool is_meant = rule.tests.empty() ? group.name.empty() : matches_whole(group.name, rule.tests);
        if (is_meant && rule.is_partial && (group.score <= least || group.score >= most))
            return fmt::format("it should score some but not all of the points{}, but scores {}",
                               group.name.empty() ? "" : " on " + group.name, group.score.to_string());
        if (!is_meant || (group.score >= least - slack && group.score <= most + slack)) continue;
        return fmt::format("it should score {}{}{}, but scores {}", least.to_string(),
                           least == most ? "" : " to " + most.to_string(),
                           group.name.empty() ? "" : " on " + group.name, group.score.to_string());
    }
    return std::nullopt;
}

Shortfall group_shortfall(const std::vector<Verdict>& expected, const Judgement& judgement) {
    std::vector<Verdict> found;
    for (const GroupResult& group : judgement.groups) {
        if (group.name.starts_with("secret/") && std::ranges::count(group.name, '/') == 1)
            found.push_back(group.verdict.value_or(Verdict::JE));
    }
    const auto fits = [](Verdict got, Verdict wanted) { return is_among(got, {wanted}); };
    if (expected.empty() || std::ranges::equal(found, expected, fits)) return std::nullopt;
    return fmt::format("its groups should get {}, but get {}", listed(expected, " "), listed(found, " "));
}

}  // namespace

bool Rule::covers(const std::string& test) const {
    return tests.empty() || is_selected_by(test, tests);
}

bool Rule::requires_verdict(Verdict verdict) const {
    return is_among(verdict, required);
}

Bound Rule::bound_on_time_limit() const {
    if (bound) return *bound;
    if (required == Verdicts{Verdict::TLE}) return Bound::upper;
    return permitted.empty() || permitted.contains(Verdict::TLE) ? Bound::none : Bound::lower;
}

bool Expectation::is_settled_by(const Judgement& judgement) const {
    return !needs_every_test || is_among(judgement.verdict, final_verdicts) ||
           judgement.verdict == Verdict::CE || judgement.verdict == Verdict::JE;
}

std::optional<Rule> rule_of_folder(const std::string& name) {
    using enum Verdict;
    static const std::map<std::string, Rule> folders = {
        {"accepted", {{AC}, {}}},
        {"rejected", {{}, {WA, TLE, RTE}}},
        {"wrong_answer", {{AC, WA}, {WA}}},
        {"time_limit_exceeded", {{AC, TLE}, {TLE}}},
        {"run_time_error", {{AC, RTE}, {RTE}}},
        {"brute_force", {{AC, TLE, RTE}, {TLE, RTE}}},
        {"memory_limit_exceeded", {{AC, MLE}, {MLE}}},
        {"output_limit_exceeded", {{AC, OLE}, {OLE}}},
        {"compile_error", {{CE}, {CE}}},
    };
    static const std::map<std::string, std::string> spellings = {
        {"runtime_error", "run_time_error"},       {"time_limit", "time_limit_exceeded"},
        {"memory_limit", "memory_limit_exceeded"}, {"output_limit", "output_limit_exceeded"},
        {"compiler_error", "compile_error"},       {"no_output", "wrong_answer"}};
    const auto found = folders.find(spellings.contains(name) ? spellings.at(name) : name);
    return found == folders.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string> shortfall(const Expectation& expectation, const Judgement& judgement) {
    if (judgement.has_judge_error()) return "a judge error kept it from being checked";
    const bool has_final_verdict = is_among(judgement.verdict, expectation.final_verdicts);
    if (judgement.verdict == Verdict::CE) {
        const auto wants_it = [](const Rule& rule) { return rule.required.contains(Verdict::CE); };
        return has_final_verdict || std::ranges::any_of(expectation.rules, wants_it) ? Shortfall()
                                                                                     : "it should compile";
    }
    const auto names_verdicts = [](const Rule& rule) {
        return !rule.permitted.empty() || !rule.required.empty();
    };
    if (!has_final_verdict && !expectation.final_verdicts.empty() &&
        std::ranges::none_of(expectation.rules, names_verdicts)) {
        return fmt::format("it should get {}, but gets {}", listed(expectation.final_verdicts),
                           to_string(judgement.verdict));
    }
    for (const Rule& rule : expectation.rules) {
        if (Shortfall missed = has_final_verdict ? Shortfall() : verdict_shortfall(rule, judgement))
            return missed;
        if (Shortfall missed = score_shortfall(rule, judgement)) return missed;
    }
    if (expectation.best_score && judgement.score == expectation.best_score)
        return "it should not reach the best score";
    return group_shortfall(expectation.group_verdicts, judgement);
}

}  // namespace grader::problem
