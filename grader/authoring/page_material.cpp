#include "authoring/page_material.hpp"

#include "authoring/test_data.hpp"
#include "problem/statement/statement.hpp"

namespace grader::authoring {

problem::Problem with_samples(const problem::Package& package, const judge::JudgeContext& context,
                              const std::stop_token& stop) {
    DataPolicy policy;
    for (const problem::TestCase& test : package.problem.tests) {
        if (test.is_sample) policy.selection.only.push_back(test.name);
    }
    judge::Observer quiet;
    return policy.selection.only.empty() ? package.problem
                                         : prepare_test_data(package, policy, context, quiet, stop).problem;
}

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
    std::vector<problem::Sample> samples = problem::samples_of(package, package.problem);
    try {
        samples = problem::samples_of(package, with_samples(package, context, stop));
    } catch (const InputError&) {
        // ignored: `verify` reports why a sample cannot be made, and the other samples can still be shown.
    }
    report.statement = problem::render_statement(package, samples, context.executor, found, stop);
    for (const Diagnostic& finding : problem::as_user_knows_them(found.all(), package.root, report.path))
        report.findings.add(finding);
}

}  // namespace grader::authoring
