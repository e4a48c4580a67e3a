// Getting every test's input and answer: from the package where they are there and up to date, and else
// from its generators and reference solver. Nothing is written into the package.
#pragma once

#include "judge/judge.hpp"
#include "judge/reports/report.hpp"
#include "problem/package/manifest.hpp"
#include "problem/package/package.hpp"

namespace grader::authoring {

struct DataPolicy {
    /// Run the input validators on each input, before any solver sees it.
    bool validate = false;
    /// Make also the planned files that the package has in another form, such as those edited by hand.
    bool follow_plan = false;
    /// Make each planned file again, without the package's copy and without the cache.
    bool afresh = false;
    /// Only the tests that this selects.
    judge::Policy selection{};
};

/// A file that comes from the plan.
struct PlannedFile {
    problem::DataFile file;
    problem::MadeFile made;
    /// The package has it so already.
    bool is_in_place = false;
};

/// One run that went into the data, and why it was needed.
struct GenerationStep {
    std::string file;
    /// Both are empty for text that the plan holds.
    std::string program;
    std::string command;
    std::string reason;
    bool was_cached = false;
    bool is_validation = false;
};

struct TestData {
    /// The package's problem, with the files filled in.
    problem::Problem problem;
    /// Likewise, if the policy validates or follows the plan.
    std::vector<problem::ValidatorTest> validator_tests;
    /// By their path beneath the data folder.
    std::map<std::string, PlannedFile> planned{};
    std::vector<GenerationStep> steps{};
    std::vector<judge::UnreachedBound> unreached_bounds{};
    /// Errors about inputs that a validator refused, and warnings.
    Diagnostics findings{};
};

/// Throws InputError, with all the findings, if some file cannot be made.
TestData prepare_test_data(const problem::Package& package, const DataPolicy& policy,
                           const judge::JudgeContext& tools, judge::Observer& observer,
                           const std::stop_token& stop);
/// Likewise, but the tests move out of the package, so that many thousands are not held twice.
TestData take_test_data(problem::Package& package, const DataPolicy& policy, const judge::JudgeContext& tools,
                        judge::Observer& observer, const std::stop_token& stop);

}  // namespace grader::authoring
