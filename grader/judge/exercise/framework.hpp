// This file defines a unit-test framework, which builds a hand-in together with the tests and a harness.
//
// A harness runs the tests in one process with the student's code. It reads its request from standard input
// and closes that stream before any of that code runs. suite_report.hpp describes the request and the report.
#pragma once

#include "judge/exercise/builder.hpp"

namespace grader::judge {

struct Framework {
    /// Returns the program that starts the harness. Throws BuildFailure.
    runner::Program (*build)(const Builder& builder, const Files& handed);
    /// A run gets this much CPU time beyond a test's limit, for starting the language and the framework.
    Duration start_time;
    /// If this is set, it completes the command that the language's recipe gives.
    void (*complete)(const problem::Exercise& exercise, runner::Command& command) = nullptr;
};

extern const Framework pytest_framework;
extern const Framework junit_framework;
/// This framework serves GoogleTest, Catch2 and Unity.
extern const Framework native_framework;

}  // namespace grader::judge
