#include "judge/reports/verification_page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/template.hpp"
#include "base/text.hpp"
#include "judge/reports/grid.hpp"
#include "judge/reports/page.hpp"
#include "judge/reports/summary.hpp"
#include "judge/reports/time_plot.hpp"

namespace grader::judge {
namespace {

json::value finding_values(bool is_error, const std::string& place, const std::string& message,
                           const std::string& hint, const std::string& details) {
    return {{"severity", is_error ? "error" : "warning"},
            {"place", place},
            {"message", message},
            {"hint", hint},
            {"details", details}};
}

std::string cause_of_surprise(const problem::Judgement& judgement) {
    const auto fault =
        std::ranges::find(judgement.tests, problem::Verdict::JE, &problem::TestResult::verdict);
    const problem::TestResult* test = fault != judgement.tests.end() ? &*fault : judgement.deciding_test();
    return test != nullptr ? test->name + ": " + account_of(*test, true) : judgement.message;
}

/// Returns the findings: first the unexpected results, then the errors, then the warnings.
json::array findings_of(const ProblemReport& problem) {
    json::array findings;
    for (const SubmissionReport& submission : problem.submissions) {
        if (submission.as_expected != false && !was_misjudged(submission)) continue;
        findings.push_back(finding_values(true, submission.name,
                                          submission.surprise.empty() ? "judge error" : submission.surprise,
                                          "", cause_of_surprise(submission.judgement)));
    }
    std::vector<Diagnostic> diagnostics = problem.findings.all();
    std::ranges::stable_sort(diagnostics, std::greater(), &Diagnostic::severity);
    for (const auto& [severity, path, line, message, hint] : diagnostics) {
        const std::size_t end = std::min(message.find('\n'), message.size());
        findings.push_back(
            finding_values(severity == Severity::error, line > 0 ? fmt::format("{}:{}", path, line) : path,
                           message.substr(0, end), hint, message.substr(std::min(end + 1, message.size()))));
    }
    return findings;
}

json::value submission_values(const SubmissionReport& submission) {
    const problem::Judgement& judgement = submission.judgement;
    const problem::TestResult* deciding = judgement.deciding_test();
    const bool ran = !judgement.tests.empty();
    return {{"name", submission.name},
            {"verdict", judgement.language_missing ? "skipped" : to_string(judgement.verdict)},
            {"is_expected", submission.as_expected == true},
            {"is_unexpected", submission.as_expected == false},
            {"score", judgement.score ? judgement.score->to_string() : ""},
            {"time",
             ran ? format_time(judgement.longest_time()) + (judgement.language == "pypy3" ? " (PyPy)" : "")
                 : "–"},
            {"memory", ran ? format_size(judgement.peak_memory()) : "–"},
            {"cause", deciding != nullptr ? deciding->name
                                          : judgement.message.substr(0, judgement.message.find('\n'))}};
}

json::array facts_of(const ProblemReport& problem) {
    if (!problem.limits) return {};
    const auto fact = [](const char* label, const std::string& value) {
        return json::value{{"label", label}, {"value", value}};
    };
    const bool is_derived = problem.margins && problem.margins->is_derived;
    return {fact("Tests", std::to_string(problem.test_count)),
            fact("Submissions", std::to_string(problem.submissions.size())),
            fact(is_derived ? "Time limit, derived" : "Time limit", format_time_limit(problem.limits->time)),
            fact("Memory limit", format_size(problem.limits->memory))};
}

json::value problem_values(const ProblemReport& problem, std::size_t number) {
    json::array submissions;
    for (const SubmissionReport& submission : problem.submissions)
        submissions.push_back(submission_values(submission));
    json::array notes;
    for (const auto& [title, items] : notes_on_tests(problem))
        notes.push_back({{"title", title}, {"items", json::array(items.begin(), items.end())}});
    const json::array findings = findings_of(problem);
    const std::vector<std::string> margins = margins_in_words(problem);
    const bool has_scores = std::ranges::any_of(
        problem.submissions, [](const SubmissionReport& entry) { return entry.judgement.score.has_value(); });
    // `verify` sets the margins after judging, so errors without margins mean that it stopped early.
    const bool was_cut_short = !problem.margins && problem.findings.has_errors();
    const VerificationOutcome outcome = outcome_of_verification(problem);
    return {{"id", fmt::format("problem-{}", number)},
            {"name", problem.name},
            {"outcome", outcome.word},
            {"tone", outcome.tone == Tone::good  ? "good"
                     : outcome.tone == Tone::bad ? "error"
                                                 : "warning"},
            {"tally", was_cut_short ? "The package cannot be used" : tally_of(problem)},
            {"facts", facts_of(problem)},
            {"has_findings", !findings.empty() || !notes.empty()},
            {"findings", findings},
            {"notes", notes},
            {"has_scores", has_scores},
            {"submissions", submissions},
            {"grid", submissions.empty() ? "" : render_grid(problem)},
            {"plot", render_time_plot(problem)},
            {"margins", join(margins, "; ")},
            {"statement", problem.statement.value_or(Html()).markup}};
}

}  // namespace

std::string render_verification_page(const std::vector<ProblemReport>& problems,
                                     const SandboxReport& sandbox) {
    Html body;
    json::array list;
    for (const ProblemReport& problem : problems) {
        list.push_back(problem_values(problem, list.size() + 1));
        if (!problem.statement) continue;
        body.has_formulas |= problem.statement->has_formulas;
        body.has_pdf |= problem.statement->has_pdf;
    }
    body.markup = render_template(page_asset("verification.mustache"),
                                  {{"problems", list},
                                   {"has_several", problems.size() > 1},
                                   {"version", GRADER_VERSION},
                                   {"sandbox", sandbox.isolation + ", " + sandbox.limits}});
    const std::string subject =
        problems.size() == 1 ? problems.front().name : count_of(problems.size(), "problem");
    return render_page({subject + " · grader verify",
                        std::move(body),
                        {page_asset("verification.css"), page_asset("grid.css")},
                        {page_asset("grid.js")}});
}

}  // namespace grader::judge
