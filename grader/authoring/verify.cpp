#include "authoring/verify.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "authoring/test_data.hpp"
#include "base/text.hpp"

namespace grader {
namespace {

void check_against_manifest(const Package& package, const TestData& data, Diagnostics& findings) {
    const Manifest recorded = Manifests::read(package.root, package.data).shared;
    if (recorded.empty()) return;
    const fs::path path = package.root / Manifests::shared_file;
    std::size_t outdated = 0;
    for (const auto& [name, planned] : data.planned) {
        const auto entry = recorded.find(name);
        if (entry != recorded.end() && entry->second.content == planned.made.content) continue;
        if (entry != recorded.end() && entry->second.recipe == planned.made.recipe) {
            findings.error(path, 0,
                           name + " comes out differently here, from the same programs and arguments",
                           "make the program that writes it deterministic");
        } else {
            ++outdated;
        }
    }
    if (outdated > 0)
        findings.warning(path, 0, "is out of date for " + count_of(outdated, "file"),
                         "run \"grader generate\"");
}

void check_completeness(const Package& package, Diagnostics& findings) {
    if (package.input_validators.empty()) {
        findings.warning(package.root, 0, "has no input validator, so its inputs are not checked",
                         "add one in input_validators/");
    }
    const auto is_accepted = [](const Example& example) {
        return example.source.name.starts_with("accepted/");
    };
    if (std::ranges::none_of(package.examples, is_accepted)) {
        findings.warning(package.root, 0, "has no accepted submission, so its answers are not checked",
                         "add one in submissions/accepted/");
    }
}

}  // namespace

void verify(const Package& package, Policy policy, ProblemReport& report, const Tools& tools,
            Observer& observer, const std::stop_token& stop) {
    const TestData data =
        prepare_test_data(package, {.validate = true, .selection = policy}, tools, observer, stop);
    Diagnostics findings = data.findings;
    check_completeness(package, findings);
    check_against_manifest(package, data, findings);

    std::vector<Submission> submissions;
    std::vector<const Example*> examples;
    for (const Example& example : package.examples) {
        try {
            Submission submission = example.source.read();
            submission.language = tools.languages.detect(submission);
            submissions.push_back(std::move(submission));
            examples.push_back(&example);
        } catch (const InputError& error) {
            findings.warning(example.source.paths.front(), 0,
                             "was not judged: it " + error.diagnostics().front().message);
        }
    }
    // A label speaks of every test, not only of the first that fails.
    policy.all_tests = true;
    std::vector<Judgement> judgements = judge_all(data.problem, submissions, policy, tools, observer, stop);
    for (std::size_t index = 0; index < examples.size(); ++index) {
        SubmissionReport& entry = report.submissions.emplace_back(
            SubmissionReport{submissions[index].name, std::move(judgements[index])});
        std::optional<Expectation> expectation = examples[index]->expectation;
        if (!expectation || entry.judgement.language_missing) continue;
        // The test that it is meant to fail may be among those left out.
        if (!policy.only.empty()) expectation->required.clear();
        const std::optional<std::string> missed = shortfall(*expectation, entry.judgement);
        entry.as_expected = !missed;
        entry.surprise = missed.value_or("");
    }
    for (const Diagnostic& finding : as_user_knows_them(findings.all(), package.root, report.path))
        report.findings.add(finding);
}

}  // namespace grader
