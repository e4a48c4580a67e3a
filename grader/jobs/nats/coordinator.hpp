// This file defines the coordinator, which sends jobs to workers on other machines. It uses a work queue in
// JetStream, the persistence layer of the NATS message broker.
//
// The coordinator's own queue and problem store are authoritative. The broker gets only the ids of the next
// few jobs. It delivers each id to a worker, and to another worker if the first falls silent. The coordinator
// offers again any job that the broker loses.
#pragma once

#include <condition_variable>

#include "jobs/nats/job_stream.hpp"
#include "jobs/nats/rpc_server.hpp"

namespace grader::jobs::nats {

struct CoordinatorOptions {
    /// A coordinator that restarts with the same identity accepts the results of jobs that workers had
    /// already taken. The identity is empty for a coordinator that will not come back.
    std::string identity{};
    /// A job goes to another worker when the worker that holds it has been silent for this long.
    Duration deadline{};
};

/// Sends the queue's jobs to remote workers for as long as this object lives.
class Coordinator : public WorkerPool {
public:
    /// Throws InputError if the broker has no JetStream.
    Coordinator(const Broker& broker, JobQueue& queue, ProblemStore& problem_store,
                const runner::Languages& languages, const CoordinatorOptions& options);
    ~Coordinator() override;

    WorkerPoolStatus status() const override;
    std::string share(const problem::Problem& problem, const std::stop_token& stop) override;
    std::optional<Digest> fingerprint(const runner::Submission& submission,
                                      const std::set<std::string>& languages,
                                      const std::stop_token& stop) const override;
    unsigned capacity() const override;

private:
    void wake();
    void listen(const Subscription& reports, const std::stop_token& stop);
    void keep_offering(const std::stop_token& stop);
    /// Publishes the dispatched jobs that were not offered since the last call of audit(), and returns
    /// whether there were any.
    bool offer_jobs(const std::stop_token& stop);
    void audit(const std::stop_token& stop);
    void announce();
    void set_trouble(const std::string& trouble);
    void unregister();

    const Broker& broker_;
    JobQueue& queue_;
    ProblemStore& problem_store_;
    CoordinatorOptions options_;
    std::string id_;
    JobStream stream_{broker_};
    WorkerRegistry registry_;
    Dispatch dispatch_;

    mutable std::mutex mutex_;
    std::condition_variable_any woken_;
    bool has_news_ = true;
    std::string trouble_;

    // Only the thread `offerer_` uses the next four members.
    std::set<std::string> open_consumers_;
    std::set<std::string> used_consumers_;
    std::set<Dispatch::SharedJob> offered_;
    /// The round is part of each message's id, so that the broker drops a repeated offer within one round.
    /// Each call of audit() starts a new round.
    std::uint64_t round_ = random_number();

    RpcServer rpc_server_;
    std::jthread listener_;
    std::jthread offerer_;
};

}  // namespace grader::jobs::nats
