// Judging on inputs that are no tests of the package. Nothing of it is kept in the cache.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "authoring/input_validation.hpp"
#include "judge/test_run.hpp"

namespace grader::authoring {

struct Case {
    /// The index of the test whose arguments and settings it takes.
    std::size_t like = 0;
    Blob input{};
    Blob answer{};
    /// The answer came with the input, and no solution can make one for another.
    bool has_own_answer = false;
    /// A generator's command, or a test's name.
    std::string origin{};
    /// With the seed that made it.
    std::optional<problem::GeneratorCall> call{};
};

/// A submission that is built, and ready to run on cases.
struct Candidate {
    runner::Submission submission;
    runner::Program program;
};

/// Safe to use from many threads.
class Oracle {
public:
    /// Builds the reference solver, the checker and the validators. Throws InputError.
    Oracle(const problem::Package& package, const judge::JudgeContext& tools, const std::stop_token& stop);

    const problem::Problem& problem() const { return programs_.package().problem; }
    PackagePrograms& programs() { return programs_; }
    unsigned jobs() const { return programs_.tools().executor.jobs(); }
    /// Whether there is an input validator that can be run here.
    bool can_validate() const { return can_validate_; }

    /// Throws InputError if it does not compile.
    Candidate build(runner::Submission submission, const std::stop_token& stop) const;

    /// Runs a generator. If that fails, `failure` tells how.
    std::optional<Case> generate(const problem::GeneratorCall& call, std::size_t like,
                                 const std::stop_token& stop, ProgramRun& failure);
    Validation validate(const Case& trial, const std::stop_token& stop);
    /// Fills in the reference solver's answer. If that fails, its run is returned.
    std::optional<ProgramRun> solve(Case& trial, const std::stop_token& stop);
    judge::TestRunner::Attempt run(const Candidate& candidate, const Case& trial,
                                   const std::stop_token& stop) const;
    /// Set if a checker or an interactor rejects even the reference solver.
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
