#include "model/expectation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"

namespace grader {
namespace {

bool is_among(Verdict verdict, const std::set<Verdict>& verdicts) {
    return verdicts.contains(verdict) || (verdict == Verdict::MLE && verdicts.contains(Verdict::RTE)) ||
           (verdict == Verdict::OLE && verdicts.contains(Verdict::WA));
}

std::string alternatives(const std::set<Verdict>& verdicts) {
    std::vector<std::string> names;
    names.reserve(verdicts.size());
    for (const Verdict verdict : verdicts) names.emplace_back(to_string(verdict));
    return join(names, " or ");
}

}  // namespace

std::optional<Expectation> expectation_of_folder(const std::string& name) {
    using enum Verdict;
    static const std::map<std::string, Expectation> folders = {
        {"accepted", {{AC}, {}}},
        {"rejected", {{}, {WA, TLE, RTE}}},
        {"wrong_answer", {{AC, WA}, {WA}}},
        {"time_limit_exceeded", {{AC, TLE}, {TLE}}},
        {"run_time_error", {{AC, RTE}, {RTE}}},
        {"brute_force", {{AC, TLE, RTE}, {TLE, RTE}}},
        // Not in the format, but plain in meaning.
        {"memory_limit_exceeded", {{AC, MLE}, {MLE}}},
        {"output_limit_exceeded", {{AC, OLE}, {OLE}}},
        {"compile_error", {{CE}, {CE}}},
    };
    const auto found = folders.find(name);
    return found == folders.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string> shortfall(const Expectation& expectation, const Judgement& judgement) {
    if (judgement.has_judge_error()) return "a judge error kept it from being checked";
    if (judgement.verdict == Verdict::CE) {
        return expectation.required.contains(Verdict::CE) ? std::nullopt : std::optional("it should compile");
    }
    for (const TestResult& test : judgement.tests) {
        if (expectation.permitted.empty() || is_among(test.verdict, expectation.permitted)) continue;
        return fmt::format("it should get only {}, but gets {} on {}", alternatives(expectation.permitted),
                           to_string(test.verdict), test.name);
    }
    const auto is_required = [&](const TestResult& test) {
        return is_among(test.verdict, expectation.required);
    };
    if (!expectation.required.empty() && std::ranges::none_of(judgement.tests, is_required)) {
        return fmt::format("it should get {} on some test, but does on none",
                           alternatives(expectation.required));
    }
    return std::nullopt;
}

}  // namespace grader
