// This file finds a small input on which a student's program fails, and which the student may see.
#pragma once

#include <memory>

#include "problem/judgement.hpp"
#include "problem/package/package.hpp"

namespace grader::judge {
struct JudgeContext;
}  // namespace grader::judge

namespace grader::course {

class GradingFolder;
struct Task;

/// A finder serves one task. It is thread-safe, and makes one search at a time, so that each search has the
/// machine for the time that it is allowed.
class FailingInputFinder {
public:
    /// Builds the package's generators, validators and reference solution. The task's problem must be set.
    /// Throws InputError if the package lacks one of those.
    FailingInputFinder(problem::Package package, const Task& task, const judge::JudgeContext& context,
                       std::stop_token stop);
    ~FailingInputFinder();

    /// Returns the program's result on a small valid input that is no secret test, or nothing if the program
    /// failed no test or no such input was found. The result's excerpts are the whole input, and the start of
    /// the expected output and of the program's output. Each lacks its last line end.
    ///
    /// The outcome is kept in `folder`, and reused unless `rerun` is set. `judged` is the key of `judgement`.
    std::optional<problem::TestResult> find(runner::Submission submission,
                                            const problem::Judgement& judgement, const Digest& judged,
                                            GradingFolder& folder, bool rerun);

    /// Works like find(), but keeps no outcome.
    std::optional<problem::TestResult> search(runner::Submission submission,
                                              const problem::Judgement& judgement);
    /// Adds the faults that kept inputs from being found, as warnings.
    void add_warnings(Diagnostics& warnings) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace grader::course
