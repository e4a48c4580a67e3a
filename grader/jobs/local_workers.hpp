#pragma once

#include <atomic>
#include <thread>

#include "jobs/problem_store.hpp"
#include "jobs/queue.hpp"
#include "jobs/worker_pool.hpp"

namespace grader::jobs {

/// This pool judges in this process, with one thread for each program that the executor can run at once.
class LocalWorkers : public WorkerPool {
public:
    LocalWorkers(JobQueue& queue, ProblemStore& problem_store, const judge::JudgeContext& context,
                 const std::vector<const runner::Recipe*>& languages);

    WorkerPoolStatus status() const override;
    std::string share(const problem::Problem& problem, const std::stop_token& stop) override;
    std::optional<Digest> fingerprint(const runner::Submission& submission,
                                      const std::set<std::string>& languages,
                                      const std::stop_token& stop) const override;
    unsigned capacity() const override;

private:
    void work(const std::string& name, const std::stop_token& stop);
    void run(Assigned& assigned, const std::stop_token& stop);

    JobQueue& queue_;
    ProblemStore& problem_store_;
    const judge::JudgeContext& context_;
    WorkerReport report_;
    std::atomic<unsigned> busy_ = 0;
    std::vector<std::jthread> threads_;
};

}  // namespace grader::jobs
