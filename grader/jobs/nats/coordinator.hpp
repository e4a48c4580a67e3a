// The coordinator has other machines judge, through a NATS JetStream work queue.
//
// The coordinator's own queue and store are the truth. The broker gets the ids of the next few jobs, and sees
// to it that each reaches a worker, and another if that one falls silent. Whatever it loses is offered again.
#pragma once

#include <condition_variable>

#include "jobs/nats/job_stream.hpp"
#include "jobs/nats/rpc_server.hpp"

namespace grader::jobs::nats {

struct CoordinatorOptions {
    /// A coordinator that restarts with the same identity takes the results of the jobs that were out. Empty
    /// for one that will not come back.
    std::string identity{};
    /// A job goes to another worker when its own has been silent for this long.
    Duration deadline{};
};

/// Has workers take the queue's jobs, for as long as it lives.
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
    /// True if it offered anything.
    bool offer_orders(const std::stop_token& stop);
    void audit(const std::stop_token& stop);
    void call_workers();
    void set_trouble(const std::string& trouble);
    void say_goodbye();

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

    // Only the thread that offers uses these.
    std::set<std::string> open_lines_;
    std::set<std::string> used_lines_;
    std::set<Dispatch::SharedJob> offered_;
    /// Part of each message's id, so that the broker drops a repeat within one round.
    std::uint64_t round_ = random_number();

    RpcServer rpc_server_;
    std::jthread listener_;
    std::jthread offerer_;
};

}  // namespace grader::jobs::nats
