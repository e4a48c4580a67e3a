#pragma once

#include <atomic>
#include <thread>

#include "jobs/problem_store.hpp"
#include "jobs/queue.hpp"
#include "jobs/worker_pool.hpp"

namespace grader {

/// Take jobs in this process, one for each of the executor's slots, for as long as this lives.
class LocalWorkers : public Workforce {
public:
    LocalWorkers(JobQueue& queue, Shelf& shelf, const Tools& tools,
                 const std::vector<const Recipe*>& languages);

    WorkforceStatus status() const override;

private:
    void work(const std::string& name, const std::stop_token& stop);
    void run(Assigned& assigned, const std::stop_token& stop);

    JobQueue& queue_;
    Shelf& shelf_;
    const Tools& tools_;
    WorkerReport report_;
    std::atomic<unsigned> busy_ = 0;
    std::vector<std::jthread> threads_;
};

}  // namespace grader
