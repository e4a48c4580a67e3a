// This file tracks the jobs that have left a coordinator's queue for the broker. Only a few jobs leave at a
// time, so that the queue's priorities still decide what is judged next.
#pragma once

#include "jobs/nats/worker_registry.hpp"
#include "jobs/problem_store.hpp"
#include "jobs/queue.hpp"

namespace grader::jobs::nats {

/// A job becomes a judge error when this many workers have taken it and none has finished it.
inline constexpr std::size_t max_claims = 5;

/// A judge error may be the fault of one machine, so such a job is tried on up to this many workers.
inline constexpr std::size_t max_failing_workers = 3;

/// Holds the facts about a job that do not change while it is dispatched.
struct DispatchedJob {
    std::string job;
    JudgingTask task{};
    /// This is the task in the encoded form that workers receive.
    Blob text{};
    std::set<std::string> languages{};
    /// This digest of `languages` selects the job's consumer, as Consumer::needs.
    std::string needs{};
};

/// Many threads may use this class at once.
class Dispatch {
public:
    using SharedJob = std::shared_ptr<const DispatchedJob>;

    Dispatch(JobQueue& queue, ProblemStore& problem_store, const runner::Languages& languages,
             const WorkerRegistry& registry)
        : queue_(queue), problem_store_(problem_store), languages_(languages), registry_(registry) {}

    /// Takes from the queue the next job for which a worker is free, or soon will be. Returns false if there
    /// is no such job.
    bool take_next(const std::stop_token& stop);
    /// Returns the dispatched jobs that at least one worker can do.
    std::vector<SharedJob> doable_jobs() const;
    /// Returns the Consumer::needs of each consumer in which a job has waited longer than `patience` although
    /// a suitable worker was free.
    std::set<std::string> stuck_consumers(Duration patience);

    /// Returns the sets of languages that are needed by a waiting job and are not all installed on any one
    /// worker.
    std::set<std::set<std::string>> unmet_needs() const;

    /// Returns the dispatched job with this id, or null if the job is not wanted. After the coordinator
    /// restarts, a worker may ask for a job that is still in the queue, and that job is then dispatched.
    SharedJob find(const std::string& job, const std::stop_token& stop);
    /// Records that this worker has the job. Returns false if the job is not wanted, or if this claim exceeds
    /// max_claims and so turns the job into a judge error.
    bool claim(const DispatchedJob& dispatched, const std::string& receipt, const std::string& worker_id,
               const std::string& worker_name, const std::stop_token& stop);
    void note_judge_error(const DispatchedJob& dispatched, const std::string& receipt,
                          const std::string& worker_id);
    /// Returns whether the job gave a judge error on this worker and another worker can still try it.
    bool is_for_others(const DispatchedJob& dispatched, const std::string& worker_id) const;
    /// Stores the job's result and returns true. Only the first result is stored. A later call returns false.
    bool finish(const DispatchedJob& dispatched, const problem::Judgement& judgement,
                const std::stop_token& stop);

private:
    struct JobState {
        JobQueue::Ticket ticket;
        SharedJob dispatched;
        std::set<std::string> receipts{};
        std::set<std::string> failed_on{};
        std::string worker_id{};
        std::optional<std::chrono::steady_clock::time_point> could_start_since{};
    };
    using Workers = std::map<std::string, WorkerReport>;

    std::size_t free_slots(const Workers& workers, const std::set<std::string>& languages) const;
    bool has_room_for(const Workers& workers, const std::string& language) const;
    /// Dispatches the first queued job that the predicate `suits` accepts, and returns whether there was one.
    /// A job that no worker can do goes back to the queue, unless `claimed` says that a worker already has
    /// it.
    bool take(bool claimed, const std::function<bool(const Job&)>& suits, const std::stop_token& stop);
    void settle(JobQueue::Ticket ticket, const JudgingTask& task, const problem::Judgement& judgement,
                const std::stop_token& stop);

    JobQueue& queue_;
    ProblemStore& problem_store_;
    const runner::Languages& languages_;
    const WorkerRegistry& registry_;
    /// This mutex is held while a job moves from the queue to `in_flight_`, when find() would see it in
    /// neither.
    std::mutex taking_;
    mutable std::mutex mutex_;
    std::map<std::string, JobState> in_flight_;
    /// Maps the id of each job that went back to the queue to the languages that the job needs.
    std::map<std::string, std::set<std::string>> put_back_;
};

}  // namespace grader::jobs::nats
