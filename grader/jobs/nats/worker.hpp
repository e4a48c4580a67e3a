// A machine that judges for any coordinator on its broker.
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
    /// Their results came too late, or could not be handed in.
    std::atomic<std::uint64_t> in_vain = 0;
    std::atomic<Bytes> fetched = 0;
    /// In microseconds, without the waits for a job and for its result to be taken.
    std::atomic<Duration::rep> busy_time = 0;
};

class Worker {
public:
    /// The problems are kept in `shelf_folder`.
    Worker(const Broker& broker, WorkerReport self, const judge::JudgeContext& tools,
           std::filesystem::path shelf_folder);

    /// Takes jobs until `drain`, and then finishes those that it has. Throws if the broker turns it away.
    void run(const std::stop_token& drain);

    /// Both are safe to use from other threads.
    WorkerReport report() const;
    const WorkerCounts& counts() const { return counts_; }

private:
    struct Held {
        Delivery delivery;
        Duration deadline;
        std::chrono::steady_clock::time_point kept;
    };

    void send_report(bool is_last) const;
    /// Notes each toolchain's fingerprint, so that `grade` judges afresh when a library here has changed.
    void look_at_toolchains(const std::stop_token& stop);
    void keep_in_touch(const Subscription& calls, std::stop_source& taking, const std::stop_token& stop);
    void work(const std::stop_token& taking);
    /// False if it was left for another worker.
    bool carry_through(const JobOffer& notice, const Delivery& delivery);
    problem::Judgement judge_task(const JudgingTask& task, const RpcClient& rpc, const std::stop_token& stop);

    const Broker& broker_;
    const WorkerReport self_;
    const std::string id_ = std::to_string(random_number());
    const judge::JudgeContext& tools_;
    JobStream stream_{broker_};
    CoordinatorRegistry board_;
    ProblemCache problem_cache_;
    WorkerCounts counts_;
    std::atomic<bool> is_draining_ = false;
    mutable std::mutex mutex_;
    std::list<Held> held_;
    std::map<std::string, std::string> installations_;
};

}  // namespace grader::jobs::nats
