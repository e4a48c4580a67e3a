// Looking for an input that breaks a submission. Nothing here knows a particular problem: what an input means
// is learnt from its validator's answers.
#pragma once

#include <deque>
#include <mutex>
#include <optional>

#include "authoring/stress/case_generator.hpp"

namespace grader::authoring {

/// A valid input that the reference solver gets right, and a contender does not.
struct Counterexample {
    Case trial;
    problem::TestResult result;
    Blob output;
    /// The size of the input that was found, before any shrinking.
    std::size_t tokens_found = 0;
    /// Shrinking was not cut short.
    bool is_fully_shrunk = false;
};

struct Search {
    std::optional<Counterexample> found;
    std::uint64_t cases = 0;
    Duration time{};
};

/// Runs a generator from a command such as "gen.py 10 {seed}". Throws InputError.
problem::GeneratorCall generator_from_command(const problem::Package& package, const std::string& command);

/// For a package that was loaded with another solution to trust. That may be a brute force, too slow for the
/// tests, so their answers come from the package's own again. Returns its own reference solver, if any.
std::optional<problem::ProgramSource> restore_own_answers(problem::Package& package);

class Stresser {
public:
    /// With `keeps_cases`, each search starts with the cases that the earlier ones made.
    Stresser(Oracle& oracle, CaseGenerator& supply, bool keeps_cases = false)
        : oracle_(oracle), supply_(supply), keeps_cases_(keeps_cases) {}

    /// An input counts only if this one passes it too.
    void require_passing(const Candidate& candidate) { must_pass_ = &candidate; }

    Search search(const Candidate& candidate, Duration time, std::uint64_t max_cases,
                  judge::Observer& observer, const std::stop_token& stop);
    /// A fault of the reference solver is reported only if the case `is_as_supplied`, for its origin repeats
    /// it.
    std::optional<Counterexample> try_case(const Candidate& candidate, const Case& trial,
                                           const std::stop_token& stop, bool is_as_supplied = false);
    /// First by smaller arguments for its generator, and then by taking the input apart. Each step is valid,
    /// and fails in the same way.
    Counterexample shrink(const Candidate& candidate, Counterexample found, Duration time,
                          judge::Observer& observer, const std::stop_token& stop);

private:
    std::optional<Case> kept_case(std::size_t index);
    void keep(const Case& trial);
    /// `trial` has no answer yet.
    std::optional<Counterexample> failing_alike(const Candidate& candidate, Case trial,
                                                const problem::TestResult& model,
                                                const std::stop_token& stop);
    void shrink_arguments(const Candidate& candidate, Counterexample& found, const std::stop_token& stop);

    Oracle& oracle_;
    CaseGenerator& supply_;
    bool keeps_cases_;
    const Candidate* must_pass_ = nullptr;
    std::mutex mutex_;
    std::deque<Case> kept_;
    Bytes kept_size_ = 0;
};

}  // namespace grader::authoring
