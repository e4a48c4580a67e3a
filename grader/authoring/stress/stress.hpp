// This file looks for an input on which a submission fails. The code knows no particular problem: it learns
// what an input means from the validator's answers.
#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <optional>

#include "authoring/stress/case_generator.hpp"

namespace grader::authoring {

/// Holds a valid input that the reference solution gets right, and a candidate does not.
struct Counterexample {
    Case trial;
    problem::TestResult result;
    Blob output;
    /// Counts the tokens of the input that was found, before any shrinking.
    std::size_t tokens_found = 0;
    /// Whether shrinking ran to its end.
    bool is_fully_shrunk = false;
};

struct Search {
    std::optional<Counterexample> found;
    std::uint64_t cases = 0;
    Duration time{};
};

/// Turns a command such as "gen.py 10 {seed}" into a generator call. Throws InputError.
problem::GeneratorCall generator_from_command(const problem::Package& package, const std::string& command);

/// Undoes the effect of --solution on the tests' answers, so that the package's own solution makes them
/// again. The solution from the command line may be a brute force that is too slow for the tests. Returns the
/// package's own reference solution, if it has one.
std::optional<problem::ProgramSource> restore_own_answers(problem::Package& package);

class Stresser {
public:
    /// With `keeps_cases`, each search starts with the cases that the earlier ones made.
    Stresser(Oracle& oracle, CaseGenerator& case_generator, bool keeps_cases = false)
        : oracle_(oracle), case_generator_(case_generator), keeps_cases_(keeps_cases) {}

    /// Makes an input count as a counterexample only if this candidate passes it.
    void require_passing(const Candidate& candidate) { must_pass_ = &candidate; }
    /// Keeps the inputs for which `is_excluded` is true from being found, or reached by shrinking.
    void exclude(std::function<bool(const Blob&)> is_excluded) { is_excluded_ = std::move(is_excluded); }

    Search search(const Candidate& candidate, Duration time, std::uint64_t max_cases,
                  judge::Observer& observer, const std::stop_token& stop);
    /// Returns a counterexample if the candidate fails on the case. A failure of the reference solution is
    /// reported only if `is_as_supplied` says that the case has not been shrunk, because only then does the
    /// case's `origin` reproduce the failure.
    std::optional<Counterexample> try_case(const Candidate& candidate, const Case& trial,
                                           const std::stop_token& stop, bool is_as_supplied = false);
    /// Shrinks a counterexample, first by giving its generator smaller arguments and then by taking the input
    /// apart. Each step gives a valid input that fails in the same way.
    Counterexample shrink(const Candidate& candidate, Counterexample found, Duration time,
                          judge::Observer& observer, const std::stop_token& stop);

private:
    std::optional<Case> kept_case(std::size_t index);
    void keep(const Case& trial);
    /// Returns a counterexample if the candidate fails on `trial` as it did in `model`. `trial` has no answer
    /// yet.
    std::optional<Counterexample> failing_alike(const Candidate& candidate, Case trial,
                                                const problem::TestResult& model,
                                                const std::stop_token& stop);
    void shrink_arguments(const Candidate& candidate, Counterexample& found, const std::stop_token& stop);

    Oracle& oracle_;
    CaseGenerator& case_generator_;
    bool keeps_cases_;
    const Candidate* must_pass_ = nullptr;
    std::function<bool(const Blob&)> is_excluded_;
    std::mutex mutex_;
    std::deque<Case> kept_;
    Bytes kept_size_ = 0;
};

}  // namespace grader::authoring
