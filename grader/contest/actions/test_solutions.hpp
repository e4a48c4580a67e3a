// This file keeps the solutions that the jury sends to test a problem. These solutions are judged on all
// tests, but they are not submissions. They live only in memory, so no scoreboard, feed or export can ever
// include them.
#pragma once

#include <atomic>

#include "contest/contest_queue.hpp"
#include "contest/database/outputs.hpp"
#include "contest/rules/records.hpp"

namespace grader::contest {

inline constexpr std::size_t max_test_solutions = 100;

struct TestSolution {
    Id id = 0;
    Timestamp time{};
    /// The username of the judge who sent the solution.
    std::string author{};
    std::string problem_id{};
    jobs::JudgingTask task{};
    /// The key under which the OutputStore keeps the solution's outputs.
    Digest run{};
    std::optional<problem::Judgement> result{};
};

/// The class is safe to use from many threads.
class TestSolutions {
public:
    TestSolutions(ContestQueue& queue, OutputStore& outputs) : queue_(queue), outputs_(outputs) {}

    /// Queues the solution, and returns its id. The oldest solution is dropped when there are too many.
    /// Throws TooOften.
    Id start(TestSolution solution);
    /// Returns the solutions, newest first.
    std::vector<std::shared_ptr<const TestSolution>> all() const;
    /// Throws NotFound.
    std::shared_ptr<const TestSolution> get(Id id) const;
    /// Returns whether any solution has been queued or judged since the last call.
    bool take_news() { return has_news_.exchange(false); }

private:
    void finish(Id id, problem::Judgement judgement);

    ContestQueue& queue_;
    OutputStore& outputs_;
    mutable std::mutex mutex_;
    std::map<Id, std::shared_ptr<const TestSolution>> solutions_;
    Id last_id_ = 0;
    std::atomic<bool> has_news_ = false;
};

}  // namespace grader::contest
