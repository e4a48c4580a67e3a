#include "authoring/data_checks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "authoring/input_validation.hpp"
#include "base/text.hpp"
#include "judge/checker.hpp"
#include "judge/tasks/task_type.hpp"

namespace grader::authoring {
namespace {

void check_against_manifest(const problem::Package& package, const TestData& data, Diagnostics& findings) {
    const problem::Manifest recorded = problem::Manifests::read(package).shared;
    if (recorded.empty()) return;
    const fs::path path = package.root / problem::Manifests::shared_file;
    std::size_t outdated = 0;
    for (const auto& [name, planned] : data.planned) {
        const auto entry = recorded.find(name);
        if (entry != recorded.end() && entry->second.content == planned.made.content) continue;
        if (entry != recorded.end() && entry->second.origin == planned.made.origin) {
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

/// Warns of identical tests in one group. A symlink is exempt, because it shares a test on purpose.
void check_duplicates(const problem::Package& package, const std::vector<const problem::TestCase*>& tests,
                      const runner::Executor& executor, Diagnostics& findings) {
    std::map<Digest, const problem::TestCase*> seen;
    for (const problem::TestCase* test : tests) {
        if (fs::is_symlink(test->input.path()) || !test->files.empty()) continue;
        const auto [first, is_new] = seen.emplace(
            Digest::of_parts(executor.digest_of(test->input.read()), test->arguments, test->group), test);
        if (!is_new)
            findings.warning(package.input_path(*test), 0, "is the same as " + first->second->name,
                             "remove one, or make it a link");
    }
}

void check_junk(const problem::Package& package, const problem::TestCase& model, PackagePrograms& programs,
                Diagnostics& findings, const std::stop_token& stop) {
    const std::string valid(model.input.read().view());
    std::string bytes;
    for (int i = 0; i < 256; ++i) bytes += static_cast<char>(i * 167 + 13);
    std::vector<std::string> accepted;
    for (const auto& [name, junk] : {std::pair<const char*, std::string>{"an empty file", ""},
                                     {"random bytes", bytes},
                                     {"a valid input with more after it", valid + "junk 1 2\n"},
                                     {"a valid input after a space", " " + valid}}) {
        Diagnostics ignored;
        if (junk != valid && validate_input(programs, model, Blob(junk), ignored, stop).is_proven_valid())
            accepted.emplace_back(name);
    }
    if (!accepted.empty())
        findings.warning(package.input_validators.front().paths.front().parent_path(), 0,
                         "the input validators accept " + join(accepted, ", and "), "make them strict");
}

void check_invalid_inputs(const problem::Package& package, const TestData& data, PackagePrograms& programs,
                          Diagnostics& findings, const std::stop_token& stop) {
    for (const problem::ValidatorTest& special : data.validator_tests) {
        if (special.output.exists() || special.test.answer.exists()) continue;
        Diagnostics not_run;
        if (!validate_input(programs, special.test, special.test.input.read(), not_run, stop)
                 .is_proven_valid())
            continue;
        findings.add({not_run.all().empty() ? Severity::error : Severity::warning,
                      package.input_path(special.test), 0,
                      "should be invalid, but no input validator refuses it", ""});
    }
}

void check_outputs(const problem::Package& package, const TestData& data,
                   const std::vector<const problem::TestCase*>& tests, Diagnostics& findings,
                   const judge::JudgeContext& context, const std::stop_token& stop) {
    const problem::Problem& problem = data.problem;
    if (!judge::task_type_of(problem).traits().checks_outputs) return;
    const judge::Checker checker(problem, context.executor, context.languages, stop);
    const auto complaint_about = [&](const problem::TestCase& test,
                                     const problem::DataFile& output) -> std::optional<std::string> {
        const judge::Feedback feedback =
            checker.check(test, {test.input.read(), test.answer.read(), output.read()}, stop);
        return feedback.verdict == problem::Verdict::AC ? std::nullopt : std::optional(feedback.message);
    };
    for (const auto& [test, output, is_valid] : data.validator_tests) {
        if (!output.exists() || !test.answer.exists()) continue;
        const std::optional<std::string> complaint = complaint_about(test, output);
        const fs::path path = package.data / (test.name + ".out");
        if (is_valid && complaint) findings.error(path, 0, "should be valid, but is rejected: " + *complaint);
        if (!is_valid && !complaint) findings.error(path, 0, "should be invalid, but is accepted");
    }
    for (const problem::TestCase* test : tests) {
        const fs::path shown = package.data / (test->name + ".out");
        if (!package.conventions.has_right_outputs || !fs::exists(shown)) continue;
        if (const std::optional<std::string> complaint = complaint_about(*test, problem::DataFile(shown)))
            findings.error(shown, 0, "should be a right output, but is rejected: " + *complaint);
    }
    if (problem.compares_by_default()) return;
    std::vector<char> is_rejected(tests.size());
    parallel_for(tests.size(), context.executor.jobs(), [&](std::size_t index) {
        try {
            is_rejected[index] = complaint_about(*tests[index], tests[index]->answer) ? 1 : 0;
        } catch (const std::runtime_error&) {
            is_rejected[index] = 1;
        }
    });
    // A rejected answer is only a warning, because an answer file may hold something other than an output,
    // such as the best score.
    if (const auto first = std::ranges::find(is_rejected, 1); first != is_rejected.end()) {
        findings.warning(
            package.data, 0,
            fmt::format("the checker does not accept the answers of {} as outputs, first that of {}",
                        count_of(static_cast<std::size_t>(std::ranges::count(is_rejected, 1)), "test"),
                        tests[static_cast<std::size_t>(first - is_rejected.begin())]->name));
    }
}

}  // namespace

void check_data(const problem::Package& package, const TestData& data, const judge::Policy& policy,
                Diagnostics& findings, const judge::JudgeContext& context, const std::stop_token& stop) {
    std::vector<const problem::TestCase*> tests;
    for (const problem::TestCase& test : data.problem.tests) {
        if (policy.selects(test) && !test.is_static) tests.push_back(&test);
    }
    check_against_manifest(package, data, findings);
    check_duplicates(package, tests, context.executor, findings);
    PackagePrograms programs(package, context);
    // Olympiad validators check the subtasks' bounds, and are not expected to be strict about the form.
    if (!tests.empty() && !package.input_validators.empty() && package.plan.validator_calls.empty())
        check_junk(package, *tests.front(), programs, findings, stop);
    check_invalid_inputs(package, data, programs, findings, stop);
    try {
        check_outputs(package, data, tests, findings, context, stop);
    } catch (const std::runtime_error& fault) {
        findings.error(package.root, 0, fault.what());
    }
}

}  // namespace grader::authoring
