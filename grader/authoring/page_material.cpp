#include "authoring/page_material.hpp"

#include "authoring/test_data.hpp"
#include "problem/statement/statement.hpp"

namespace grader {
namespace {

/// The statement shows all samples, whichever tests are judged.
std::vector<Sample> prepared_samples(const Package& package, const JudgeContext& tools,
                                     const std::stop_token& stop) {
    DataPolicy policy;
    for (const TestCase& test : package.problem.tests) {
        if (test.is_sample) policy.selection.only.push_back(test.name);
    }
    try {
        Observer quiet;
        if (!policy.selection.only.empty())
            return samples_of(package, prepare_test_data(package, policy, tools, quiet, stop).problem);
    } catch (const InputError&) {
        // ignored: verifying tells why a sample cannot be made, and the others can still be shown.
    }
    return samples_of(package, package.problem);
}

}  // namespace

void add_page_material(const Package& package, const Policy& policy, ProblemReport& report,
                       const JudgeContext& tools, const std::stop_token& stop) {
    for (const TestCase& test : package.problem.tests) {
        if (!policy.selects(test)) continue;
        const std::string& group = package.problem.groups[test.group].name;
        // Folders are worth showing also where they do not count as groups for the score.
        const fs::path folder = fs::path(test.name).parent_path();
        report.tests.push_back({test.name, folder.native().starts_with(group) ? folder.native() : group});
    }
    Diagnostics found;
    report.statement =
        render_statement(package, prepared_samples(package, tools, stop), tools.executor, found, stop);
    for (const Diagnostic& finding : as_user_knows_them(found.all(), package.root, report.path))
        report.findings.add(finding);
}

}  // namespace grader
