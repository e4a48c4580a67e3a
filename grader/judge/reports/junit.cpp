#include "judge/reports/junit.hpp"

#include <fmt/core.h>

#include <pugixml.hpp>
#include <sstream>

#include "base/display.hpp"
#include "judge/reports/summary.hpp"

namespace grader::judge {
namespace {

/// Escapes the control characters, U+FFFE and U+FFFF, which XML cannot hold.
std::string xml_text(std::string_view bytes) {
    return replace_all(replace_all(printable(bytes), "\uFFFE", "\\uFFFE"), "\uFFFF", "\\uFFFF");
}

pugi::xml_node add_junit_case(pugi::xml_node suite, const std::string& name, Duration time) {
    pugi::xml_node test = suite.append_child("testcase");
    test.append_attribute("classname") = suite.attribute("name").value();
    test.append_attribute("name") = xml_text(name).c_str();
    test.append_attribute("time") = fmt::format("{:.3f}", to_seconds(time)).c_str();
    return test;
}

void add_junit_outcome(pugi::xml_node test, const char* kind, const std::string& message,
                       const std::string& details) {
    pugi::xml_node outcome = test.append_child(kind);
    outcome.append_attribute("message") = xml_text(first_lines(message, 1)).c_str();
    outcome.text() = xml_text(details).c_str();
}

void add_package_case(pugi::xml_node suite, const ProblemReport& problem) {
    pugi::xml_node test = add_junit_case(suite, "package", {});
    std::string details;
    std::string cause;
    for (const Diagnostic& finding : problem.findings.all()) {
        details += render_diagnostic(finding, Style());
        if (cause.empty() && (problem.is_strict || finding.severity == Severity::error))
            cause = to_string(finding);
    }
    if (problem.has_failing_findings()) {
        add_junit_outcome(test, "failure", cause, details);
    } else if (problem.margins && is_sound(problem) && !is_proved(problem)) {
        add_junit_outcome(test, "skipped", tally_of(problem), details);
    } else if (!details.empty()) {
        test.append_child("system-out").text() = xml_text(details).c_str();
    }
}

void add_submission_case(pugi::xml_node suite, const ProblemReport& problem,
                         const SubmissionReport& submission) {
    const problem::Judgement& judgement = submission.judgement;
    Duration time{};
    for (const problem::TestResult& test : judgement.tests) time += test.cpu;
    const pugi::xml_node test = add_junit_case(suite, submission.name, time);
    const std::string details = render_judgement(problem, submission, /*every_test=*/false, Style());
    if (was_misjudged(submission)) {
        add_junit_outcome(test, "error", judgement.message, details);
    } else if (submission.as_expected == false) {
        add_junit_outcome(test, "failure", submission.surprise, details);
    } else if (!submission.as_expected) {
        add_junit_outcome(test, "skipped", judgement.language_missing ? judgement.message : "it has no label",
                          details);
    }
}

void add_junit_counts(pugi::xml_node node) {
    for (const auto& [count, element] : {std::pair{"tests", ".//testcase"},
                                         {"failures", ".//failure"},
                                         {"errors", ".//error"},
                                         {"skipped", ".//skipped"}})
        node.append_attribute(count) = node.select_nodes(element).size();
}

}  // namespace

std::string render_junit(const std::vector<ProblemReport>& problems) {
    pugi::xml_document document;
    pugi::xml_node suites = document.append_child("testsuites");
    for (const ProblemReport& problem : problems) {
        pugi::xml_node suite = suites.append_child("testsuite");
        suite.append_attribute("name") = xml_text(problem.name).c_str();
        add_package_case(suite, problem);
        for (const SubmissionReport& submission : problem.submissions)
            add_submission_case(suite, problem, submission);
        add_junit_counts(suite);
    }
    add_junit_counts(suites);
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

}  // namespace grader::judge
