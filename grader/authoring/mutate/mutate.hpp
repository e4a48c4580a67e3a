#pragma once

#include <optional>
#include <string>
#include <vector>

#include "authoring/mutate/mutations.hpp"
#include "authoring/stress/stress.hpp"

namespace grader::authoring {

/// Describes a mutant (a solution with one small fault put in) that passes every test.
struct Survivor {
    Mutation mutation;
    int line = 0;
    /// The column is in bytes, and is counted from 1.
    std::size_t column = 0;
    /// These are the source line without the mutation, and with it.
    std::string before;
    std::string after;
    /// Holds an input on which the mutant fails, if one was found. The tests then lack such a case.
    std::optional<Counterexample> exposed_by{};
    /// Counts the other cases that the mutant was tried on.
    std::uint64_t cases = 0;
};

struct MutationReport {
    std::size_t possible = 0;
    std::size_t caught = 0;
    std::size_t not_compiling = 0;
    /// Counts the mutants that compile to the very same program as the original.
    std::size_t identical = 0;
    /// The survivors are in the order of their files and lines.
    std::vector<Survivor> survivors;
    Diagnostics findings;

    std::size_t tried() const { return caught + not_compiling + identical + survivors.size(); }
};

/// Tries as many mutants of `solution` as fit into `time`, with all kinds in turn, and stress-tests those
/// that pass every test. All the package's test files must exist. Throws InputError.
MutationReport mutate(const problem::Package& package, const runner::Submission& solution,
                      const GeneratorSettings& settings, Duration time, const judge::JudgeContext& context,
                      judge::Observer& observer, const std::stop_token& stop);

/// Tries as many mutants of an exercise's solution as fit into `time`. Throws InputError.
MutationReport mutate_exercise(const problem::Problem& problem, runner::Submission solution,
                               const judge::Policy& selection, Duration time,
                               const judge::JudgeContext& context, judge::Observer& observer,
                               const std::stop_token& stop);

}  // namespace grader::authoring
