// This file judges on inputs that are not tests of the package. None of these runs is kept in the cache.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "authoring/input_validation.hpp"
#include "judge/test_run.hpp"

namespace grader::authoring {

struct Case {
    /// This is the index of the test whose arguments and settings the case takes.
    std::size_t like = 0;
    Blob input{};
    Blob answer{};
    /// Whether the generator wrote the answer too. No solution can then make the answer for a changed input.
    bool has_own_answer = false;
    /// Says where the case came from: a generator's command, or a test's name.
    std::string origin{};
    /// Holds the generator's call, with the seed that made the case.
    std::optional<problem::GeneratorCall> call{};
};

/// Holds a submission that is built, and ready to run on cases.
struct Candidate {
    runner::Submission submission;
    runner::Program program;
};

/// Makes, validates, solves and judges cases. The class is thread-safe.
class Oracle {
public:
    /// Builds the reference solution, the checker and the validators. Throws InputError.
    Oracle(const problem::Package& package, const judge::JudgeContext& context, const std::stop_token& stop);

    const problem::Problem& problem() const { return programs_.package().problem; }
    PackagePrograms& programs() { return programs_; }
    unsigned jobs() const { return programs_.context().executor.jobs(); }
    /// Returns whether the package has an input validator that can be run on this machine.
    bool can_validate() const { return can_validate_; }

    /// Throws InputError if the submission does not compile.
    Candidate build(runner::Submission submission, const std::stop_token& stop) const;

    /// Runs a generator. If that fails, this returns nothing and puts the run in `failure`.
    std::optional<Case> generate(const problem::GeneratorCall& call, std::size_t like,
                                 const std::stop_token& stop, ProgramRun& failure);
    Validation validate(const Case& trial, const std::stop_token& stop);
    /// Fills in the reference solution's answer. Returns that solution's run if it failed.
    std::optional<ProgramRun> solve(Case& trial, const std::stop_token& stop);
    judge::TestRunner::Attempt run(const Candidate& candidate, const Case& trial,
                                   const std::stop_token& stop) const;
    /// Returns the reference solution's result if a checker or an interactor rejects even that solution.
    std::optional<problem::TestResult> fault_of_reference(const Case& trial,
                                                          const std::stop_token& stop) const;
    bool is_reference(const Candidate& candidate) const {
        return candidate.program.files.digest() == reference_.program.files.digest();
    }

private:
    PackagePrograms programs_;
    judge::Policy policy_{.uses_cache = false};
    judge::Checker checker_;
    Candidate reference_;
    bool can_validate_ = false;
};

}  // namespace grader::authoring
