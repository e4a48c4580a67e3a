#include "problem/formats/cms/labels.hpp"

#include <fnmatch.h>

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "base/display.hpp"
#include "base/text.hpp"
#include "problem/formats/olympiad/line_reader.hpp"
#include "problem/formats/olympiad/subtasks.hpp"

namespace grader::problem {
namespace {

Rule rule_of_check(const std::string& check, const TestGroup& group, const LineReader& lines) {
    using enum Verdict;
    static const std::map<std::string, Verdicts> failures = {
        {"wrong-answer", {WA}},           {"time-limit-exceeded", {TLE}}, {"wall-time-limit-exceeded", {TLE}},
        {"memory-limit-exceeded", {MLE}}, {"runtime-error", {RTE}},       {"zero", {WA, TLE, RTE}}};
    if (check == "accepted") return full_score_rule(group);
    if (check == "partial-score") return partial_score_rule(group);
    if (!failures.contains(check))
        lines.fail(in_quotes("@check-" + check) + " is no label",
                   "write one like \"@check-accepted: SUBTASK\"");
    return {.required = failures.at(check), .tests = group.name};
}

}  // namespace

void read_check_labels(Package& package, Example& example) {
    constexpr std::string_view mark = "@check-";
    const std::vector<TestGroup>& groups = package.problem.groups;
    const fs::path& source = example.source.paths.front();
    Expectation expectation{.needs_every_test = false};
    LineReader lines(source);
    const auto read_line = [&](std::string_view line) {
        if (!contains(line, mark)) return;
        line.remove_prefix(line.find(mark) + mark.size());
        const std::string check(line.substr(0, line.find(':')));
        for (const std::string& pattern : split_words(line.substr(std::min(check.size() + 1, line.size())))) {
            const std::size_t before = expectation.rules.size();
            for (const TestGroup& group : std::span(groups).subspan(groups.size() > 1 ? 1 : 0)) {
                if (::fnmatch(pattern.c_str(), group.name.c_str(), 0) == 0)
                    expectation.rules.push_back(rule_of_check(check, group, lines));
            }
            if (expectation.rules.size() == before && pattern != "*/")
                package.remarks.push_back({Severity::warning, source, lines.number(),
                                           in_quotes(pattern) + " matches no subtask", "correct the label"});
            if (expectation.rules.size() > 10 * max_subtasks) lines.fail("has too many labels");
        }
    };
    if (example.source.language != "executable") lines.each_line(read_line);
    if (expectation.rules.empty() && example.is_accepted)
        expectation.rules = {full_score_rule(groups.front())};
    if (!expectation.rules.empty()) example.expectation = std::move(expectation);
}

}  // namespace grader::problem
