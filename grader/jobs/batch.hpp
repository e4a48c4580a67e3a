// A batch judges many submissions through a queue and its worker pool, and each caller waits for its own
// judgement. `grader grade` uses a batch. A contest does not wait, and so adds its jobs to the queue itself.
#pragma once

#include <atomic>
#include <chrono>
#include <map>
#include <memory>
#include <mutex>

#include "jobs/queue.hpp"
#include "jobs/worker_pool.hpp"

namespace grader::jobs {

/// Once all problems are added, the other methods are safe to call from many threads. They throw Cancelled
/// when `stop` is requested.
class Batch {
public:
    Batch(JobQueue& queue, WorkerPool& pool, const judge::JudgeContext& context, std::stop_token stop)
        : queue_(queue), pool_(pool), context_(context), stop_(std::move(stop)) {}

    /// Returns a digest of everything in the problem that can change a judgement. The problem must outlive
    /// the batch.
    Digest add_problem(const problem::Problem& problem);
    /// Returns a digest of everything besides the problem that can change the submission's judgement, or
    /// nothing if no worker can judge the submission.
    std::optional<Digest> fingerprint(const problem::Problem& problem, const runner::Submission& submission);
    problem::Judgement judge(const problem::Problem& problem, const runner::Submission& submission,
                             const judge::Policy& policy);

    /// Returns how many threads should call judge() at once.
    unsigned capacity() const { return pool_.capacity(); }
    /// Returns sentences on how the workers differed while the batch ran.
    Words warnings() const;

private:
    using Clock = std::chrono::steady_clock;

    /// The result is empty if the submission's language cannot be detected.
    std::optional<JudgingTask> task_for(const problem::Problem& problem, const runner::Submission& submission,
                                        const judge::Policy& policy) const;
    /// The caller must hold the mutex. Hundreds of threads may call this, so the pool's status is cached
    /// briefly.
    const WorkerPoolStatus& recent_status();
    /// Waits for a worker that has all these languages. While there is no worker at all, this function waits
    /// indefinitely. If there are workers but none is suitable, it gives up after a few seconds, and returns
    /// false.
    bool await_worker(const std::set<std::string>& languages);

    JobQueue& queue_;
    WorkerPool& pool_;
    const judge::JudgeContext& context_;
    std::stop_token stop_;
    std::map<const problem::Problem*, std::string> problem_ids_;
    std::atomic<std::uint64_t> last_job_ = 0;

    mutable std::mutex mutex_;
    /// Each set of languages maps to the time since which there have been workers, but none with that set.
    std::map<std::set<std::string>, Clock::time_point> lacking_since_;
    WorkerPoolStatus status_;
    Clock::time_point next_look_;
    std::set<std::string> warnings_;
    std::string logged_outage_;
    Clock::time_point start_ = Clock::now();
};

}  // namespace grader::jobs
