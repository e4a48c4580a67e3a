// This file gets every test's input and answer. They come from the package if they are there and up to date,
// and otherwise from its generators and its reference solution. Nothing is written into the package.
#pragma once

#include "judge/judge.hpp"
#include "judge/reports/report.hpp"
#include "problem/package/manifest.hpp"
#include "problem/package/package.hpp"

namespace grader::authoring {

struct DataPolicy {
    /// Whether to run the input validators on each input, before any solution sees it.
    bool validate = false;
    /// Whether to make a planned file even if the package has a different one, such as a file that was edited
    /// by hand.
    bool follow_plan = false;
    /// Whether to make each planned file again, without the package's copy and without the cache.
    bool afresh = false;
    /// Only the tests that this policy selects are prepared.
    judge::Policy selection{};
};

/// Holds a file that the generation plan makes.
struct PlannedFile {
    problem::DataFile file;
    problem::MadeFile made;
    /// Whether the package already has the file with this content.
    bool is_in_place = false;
};

/// Describes one run that went into the data, and why it was needed.
struct GenerationStep {
    std::string file;
    /// The program and the command are empty for a file whose text generators.yaml gives.
    std::string program;
    std::string command;
    std::string reason;
    bool was_cached = false;
    bool is_validation = false;
};

struct TestData {
    /// This is the package's problem with the test files filled in.
    problem::Problem problem;
    /// The files of these tests are filled in only if the policy validates or follows the plan.
    std::vector<problem::ValidatorTest> validator_tests;
    /// Holds the planned files keyed by their path beneath the data folder.
    std::map<std::string, PlannedFile> planned{};
    std::vector<GenerationStep> steps{};
    std::vector<judge::UnreachedBound> unreached_bounds{};
    /// Holds errors about the inputs that a validator refused, and any warnings.
    Diagnostics findings{};
};

/// Throws InputError, with all the findings, if some file cannot be made.
TestData prepare_test_data(const problem::Package& package, const DataPolicy& policy,
                           const judge::JudgeContext& context, judge::Observer& observer,
                           const std::stop_token& stop);
/// Works like prepare_test_data(), but moves the tests out of the package, so that many thousands of them are
/// not held twice.
TestData take_test_data(problem::Package& package, const DataPolicy& policy,
                        const judge::JudgeContext& context, judge::Observer& observer,
                        const std::stop_token& stop);

}  // namespace grader::authoring
