#include "authoring/test_data.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "authoring/bounds.hpp"
#include "authoring/test_maker.hpp"
#include "base/text.hpp"

namespace grader::authoring {
namespace {

struct TestToMake {
    problem::TestCase* test = nullptr;
    /// The output is set only for a test of the validators.
    problem::DataFile* output = nullptr;
};

std::vector<TestToMake> tests_to_make(const problem::Package& package, const DataPolicy& policy,
                                      const problem::Manifests& manifests, TestData& data) {
    const bool wants_all = policy.validate || policy.follow_plan;
    std::vector<TestToMake> tests;
    for (problem::TestCase& test : data.problem.tests) {
        if (!policy.selection.selects(test) || test.is_static) continue;
        if (wants_all || !test.input.exists() || !test.answer.exists() ||
            manifests.find(package.input_file(test)) != nullptr ||
            manifests.find(package.answer_file(test)) != nullptr)
            tests.push_back({&test});
    }
    for (problem::ValidatorTest& special : data.validator_tests) {
        if (wants_all && package.plan.tests.contains(special.test.name))
            tests.push_back({&special.test, &special.output});
    }
    return tests;
}

std::string validator_arguments_of(const problem::TestCase& test) {
    Words all;
    for (const auto& [name, words] : test.input_validator_arguments)
        all.insert(all.end(), words.begin(), words.end());
    return shell_command(all);
}

TestData with_files(TestData data, const problem::Package& package, const DataPolicy& policy,
                    const judge::JudgeContext& context, judge::Observer& observer,
                    const std::stop_token& stop) {
    const problem::Manifests manifests = problem::Manifests::read(package);
    PackagePrograms programs(package, context, /*runs_use_cache=*/!policy.afresh);
    const std::vector<TestToMake> tests = tests_to_make(package, policy, manifests, data);

    observer.expect(tests.size());
    std::vector<MadeTest> made(tests.size());
    parallel_for(tests.size(), context.executor.jobs(), [&](std::size_t index) {
        throw_if_cancelled(stop);
        observer.working_on("preparing " + tests[index].test->name);
        made[index] = make_test(*tests[index].test, tests[index].output, policy, manifests, programs, stop);
        observer.advance(1);
    });

    BoundTally bounds;
    for (std::size_t index = 0; index < tests.size(); ++index) {
        data.planned.merge(made[index].planned);
        data.steps.insert(data.steps.end(), made[index].steps.begin(), made[index].steps.end());
        for (const Diagnostic& finding : made[index].findings.all()) data.findings.add(finding);
        for (const std::string& overview : made[index].overviews)
            bounds.add(overview, validator_arguments_of(*tests[index].test), tests[index].test->is_sample);
    }
    data.unreached_bounds = bounds.unreached();
    if (std::ranges::any_of(made, &MadeTest::failed)) throw InputError(data.findings.all());
    if (const auto stale = std::ranges::count(made, true, &MadeTest::was_stale);
        stale > 0 && !policy.follow_plan) {
        data.findings.warning(package.data, 0,
                              fmt::format("is out of date for {}, so fresh data is used",
                                          count_of(static_cast<std::size_t>(stale), "test")),
                              "run \"grader generate\"");
    }
    return data;
}

}  // namespace

TestData prepare_test_data(const problem::Package& package, const DataPolicy& policy,
                           const judge::JudgeContext& context, judge::Observer& observer,
                           const std::stop_token& stop) {
    return with_files({package.problem, package.validator_tests}, package, policy, context, observer, stop);
}

TestData take_test_data(problem::Package& package, const DataPolicy& policy,
                        const judge::JudgeContext& context, judge::Observer& observer,
                        const std::stop_token& stop) {
    std::vector<problem::TestCase> tests = std::exchange(package.problem.tests, {});
    TestData data{package.problem, package.validator_tests};
    data.problem.tests = std::move(tests);
    return with_files(std::move(data), package, policy, context, observer, stop);
}

}  // namespace grader::authoring
