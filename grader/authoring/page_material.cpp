#include "authoring/page_material.hpp"

#include "authoring/test_data.hpp"
#include "problem/statement/statement.hpp"

namespace grader::authoring {
namespace {

/// Makes and returns all samples, because the statement shows them whichever tests are judged.
std::vector<problem::Sample> prepared_samples(const problem::Package& package,
                                              const judge::JudgeContext& context,
                                              const std::stop_token& stop) {
    DataPolicy policy;
    for (const problem::TestCase& test : package.problem.tests) {
        if (test.is_sample) policy.selection.only.push_back(test.name);
    }
    try {
        judge::Observer quiet;
        if (!policy.selection.only.empty())
            return problem::samples_of(package,
                                       prepare_test_data(package, policy, context, quiet, stop).problem);
    } catch (const InputError&) {
        // ignored: `verify` reports why a sample cannot be made, and the other samples can still be shown.
    }
    return problem::samples_of(package, package.problem);
}

}  // namespace

void add_page_material(const problem::Package& package, const judge::Policy& policy,
                       judge::ProblemReport& report, const judge::JudgeContext& context,
                       const std::stop_token& stop) {
    for (const problem::TestCase& test : package.problem.tests) {
        if (!policy.selects(test)) continue;
        const std::string& group = package.problem.groups[test.group].name;
        // A test is listed under its folder, even if that folder is not a group for the score.
        const fs::path folder = fs::path(test.name).parent_path();
        report.tests.push_back({test.name, folder.native().starts_with(group) ? folder.native() : group});
    }
    Diagnostics found;
    report.statement = problem::render_statement(package, prepared_samples(package, context, stop),
                                                 context.executor, found, stop);
    for (const Diagnostic& finding : problem::as_user_knows_them(found.all(), package.root, report.path))
        report.findings.add(finding);
}

}  // namespace grader::authoring
