// The jobs that have left a coordinator's queue for the broker's. They are few, so that the queue's order
// holds.
#pragma once

#include "jobs/nats/worker_registry.hpp"
#include "jobs/problem_store.hpp"
#include "jobs/queue.hpp"

namespace grader::jobs::nats {

/// A job that this many workers took, and none finished, becomes a judge error.
inline constexpr std::size_t max_claims = 5;

/// A judge error may be the fault of one machine, so this many are tried, if there are so many.
inline constexpr std::size_t max_failing_workers = 3;

/// What does not change while a job is out.
struct DispatchedJob {
    std::string job;
    JudgingTask task{};
    /// The task as it is sent.
    Blob text{};
    std::set<std::string> languages{};
    /// The name of its line.
    std::string needs{};
};

/// Safe to use from many threads.
class Dispatch {
public:
    using SharedJob = std::shared_ptr<const DispatchedJob>;

    Dispatch(JobQueue& queue, ProblemStore& problem_store, const runner::Languages& languages,
             const WorkerRegistry& registry)
        : queue_(queue), problem_store_(problem_store), languages_(languages), registry_(registry) {}

    /// Takes the next job for which a worker is free, or soon will be. False if there is none.
    bool take_next(const std::stop_token& stop);
    /// Those that some worker can do.
    std::vector<SharedJob> orders() const;
    /// The lines in which a job has for this long had a free worker, and not reached it.
    std::set<std::string> stuck_lines(Duration patience);

    /// The sets of languages for which jobs wait, and which no worker has together.
    std::set<std::set<std::string>> unmet_needs() const;

    /// Null if the job is not wanted. After a restart, it may still be in the queue.
    SharedJob find(const std::string& job, const std::stop_token& stop);
    /// Notes who has the job now. False if it is not wanted, or has now become a judge error.
    bool claim(const DispatchedJob& order, const std::string& receipt, const std::string& worker_id,
               const std::string& worker_name, const std::stop_token& stop);
    void note_judge_error(const DispatchedJob& order, const std::string& receipt,
                          const std::string& worker_id);
    /// Whether it gave a judge error there, and another worker can still try it.
    bool is_for_others(const DispatchedJob& order, const std::string& worker_id) const;
    /// Only a job's first result counts. It is stored when this returns true.
    bool finish(const DispatchedJob& order, const problem::Judgement& judgement, const std::stop_token& stop);

private:
    struct Out {
        JobQueue::Ticket ticket;
        SharedJob order;
        std::set<std::string> receipts{};
        std::set<std::string> failed_on{};
        std::string worker_id{};
        std::optional<std::chrono::steady_clock::time_point> could_start_since{};
    };
    using Workers = std::map<std::string, WorkerReport>;

    std::size_t free_slots(const Workers& workers, const std::set<std::string>& languages) const;
    bool has_room_for(const Workers& workers, const std::string& language) const;
    /// Unless it is `claimed`, one that no worker can do goes back.
    bool take(bool claimed, const std::function<bool(const Job&)>& suits, const std::stop_token& stop);
    void settle(JobQueue::Ticket ticket, const JudgingTask& task, const problem::Judgement& judgement,
                const std::stop_token& stop);

    JobQueue& queue_;
    ProblemStore& problem_store_;
    const runner::Languages& languages_;
    const WorkerRegistry& registry_;
    /// Held while a job is on its way from the queue to `out_`, when it could be found in neither.
    std::mutex taking_;
    mutable std::mutex mutex_;
    std::map<std::string, Out> out_;
    /// The languages of the jobs that went back.
    std::map<std::string, std::set<std::string>> put_back_;
};

}  // namespace grader::jobs::nats
