#pragma once

#include <atomic>
#include <thread>

#include "jobs/problem_store.hpp"
#include "jobs/queue.hpp"
#include "jobs/worker_pool.hpp"

namespace grader::jobs {

/// Take jobs in this process, one for each of the executor's slots, for as long as this lives.
class LocalWorkers : public WorkerPool {
public:
    LocalWorkers(JobQueue& queue, ProblemStore& problem_store, const judge::JudgeContext& tools,
                 const std::vector<const runner::Recipe*>& languages);

    WorkerPoolStatus status() const override;

private:
    void work(const std::string& name, const std::stop_token& stop);
    void run(Assigned& assigned, const std::stop_token& stop);

    JobQueue& queue_;
    ProblemStore& problem_store_;
    const judge::JudgeContext& tools_;
    WorkerReport report_;
    std::atomic<unsigned> busy_ = 0;
    std::vector<std::jthread> threads_;
};

}  // namespace grader::jobs
