// This file defines the worker, which judges jobs for any coordinator on its broker.
#pragma once

#include <atomic>
#include <filesystem>
#include <list>
#include <map>

#include "jobs/nats/coordinator_registry.hpp"
#include "jobs/nats/problem_cache.hpp"
#include "jobs/nats/rpc_client.hpp"

namespace grader::jobs::nats {

struct WorkerCounts {
    std::atomic<std::uint64_t> judged = 0;
    std::atomic<std::uint64_t> judge_errors = 0;
    /// Counts the jobs whose results came too late or could not be handed in.
    std::atomic<std::uint64_t> in_vain = 0;
    std::atomic<Bytes> fetched = 0;
    /// Counts the microseconds spent judging, without the waits to get a job and to hand in its result.
    std::atomic<Duration::rep> busy_time = 0;
};

class Worker {
public:
    /// The worker keeps the problems that it fetches in `problem_folder`.
    Worker(const Broker& broker, WorkerReport self, const judge::JudgeContext& context,
           std::filesystem::path problem_folder);

    /// Takes jobs until a stop is requested on `drain`, and then finishes the jobs that it holds. Throws if
    /// the broker refuses the worker for good.
    void run(const std::stop_token& drain);

    /// Other threads may call these two functions while run() is running.
    WorkerReport report() const;
    const WorkerCounts& counts() const { return counts_; }

private:
    struct Held {
        Delivery delivery;
        Duration deadline;
        std::chrono::steady_clock::time_point kept;
    };

    void send_report(bool is_last) const;
    /// Records each toolchain's fingerprint, so that `grader grade` judges again when a library on this
    /// machine changes.
    void refresh_toolchains(const std::stop_token& stop);
    void exchange_heartbeats(const Subscription& announcements, std::stop_source& taking,
                             const std::stop_token& stop);
    void work(const std::stop_token& taking);
    /// Claims, judges and hands in one job. Returns false if the job was released for another worker.
    bool process_job(const JobOffer& offer, const Delivery& delivery);
    problem::Judgement judge_task(const JudgingTask& task, const RpcClient& rpc, const std::stop_token& stop);

    const Broker& broker_;
    const WorkerReport self_;
    const std::string id_ = std::to_string(random_number());
    const judge::JudgeContext& context_;
    JobStream stream_{broker_};
    CoordinatorRegistry coordinators_;
    ProblemCache problem_cache_;
    WorkerCounts counts_;
    std::atomic<bool> is_draining_ = false;
    mutable std::mutex mutex_;
    std::list<Held> held_;
    std::map<std::string, std::string> installations_;
};

}  // namespace grader::jobs::nats
