#pragma once

#include <optional>
#include <string>
#include <vector>

#include "authoring/mutate/mutations.hpp"
#include "authoring/stress/stress.hpp"

namespace grader::authoring {

/// A fault that passes every test.
struct Survivor {
    Mutation mutation;
    int line = 0;
    /// In bytes, counted from 1.
    std::size_t column = 0;
    /// That line without the fault, and with it.
    std::string before;
    std::string after;
    /// Set if the tests have a hole.
    std::optional<Counterexample> exposed_by{};
    /// On how many other cases it was right.
    std::uint64_t cases = 0;
};

struct MutationReport {
    std::size_t possible = 0;
    std::size_t caught = 0;
    std::size_t not_compiling = 0;
    /// The compiler makes the very same program of these.
    std::size_t identical = 0;
    /// In the order of their files and lines.
    std::vector<Survivor> survivors;
    Diagnostics findings;

    std::size_t tried() const { return caught + not_compiling + identical + survivors.size(); }
};

/// Tries as many faults in `solution` as fit into `time`, of all kinds in turn, and stresses those that pass.
/// All the package's test files must exist. Throws InputError.
MutationReport mutate(const problem::Package& package, const runner::Submission& solution,
                      const GeneratorSettings& supply, Duration time, const judge::JudgeContext& tools,
                      judge::Observer& observer, const std::stop_token& stop);

}  // namespace grader::authoring
