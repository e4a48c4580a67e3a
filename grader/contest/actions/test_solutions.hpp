// Solutions that the jury sends to test a problem. They are judged on all tests, but are no submissions: they
// live only in memory, so no scoreboard, feed or export can ever hold one.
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
    /// The username of the judge who sent it.
    std::string author{};
    std::string problem_id{};
    jobs::JudgingTask task{};
    /// The key of its outputs.
    Digest run{};
    std::optional<problem::Judgement> result{};
};

/// Safe to use from many threads.
class TestSolutions {
public:
    TestSolutions(ContestQueue& queue, OutputStore& outputs) : queue_(queue), outputs_(outputs) {}

    /// Gives its id. The oldest solution is forgotten when there are too many. Throws TooOften.
    Id start(TestSolution solution);
    /// Newest first.
    std::vector<std::shared_ptr<const TestSolution>> all() const;
    /// Throws NotFound.
    std::shared_ptr<const TestSolution> get(Id id) const;
    /// Whether any has begun or ended since the last call.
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
