// This file owns what a server's contests and courses share: the problem store, the queue and its workers. It
// also owns the contests, to which more can be added while requests are answered.
#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "contest/actions/importing.hpp"
#include "jobs/nats/broker.hpp"
#include "server/hosted_contest.hpp"

namespace grader::server {

struct RemoteJudging {
    const jobs::nats::Broker& broker;
    /// The name of this machine, by which the workers recognise the server after a restart.
    std::string machine_name;
    /// A job goes to another worker when its worker has been silent for this long.
    Duration deadline;
};

/// Only one thread at a time may open, import and host contests. hosted() is safe to call from any thread.
class ContestHost {
public:
    /// Without `remote`, jobs are judged on this machine.
    ContestHost(fs::path state_folder, const judge::JudgeContext& context,
                std::optional<RemoteJudging> remote);

    /// Opens a contest's database. `scope` keeps its jobs apart from other contests'. Throws InputError.
    contest::Service& open(contest::FolderSource folder, const fs::path& state_folder, std::string scope);
    /// Closes a contest that could not be hosted.
    void close(const contest::Service& service);
    /// Imports the contest's folder, resumes its judging and begins to serve it. The first call starts the
    /// workers. Throws InputError.
    HostedContest& host(contest::Service& service, Placement placement,
                        const contest::ImportCallbacks& callbacks, const std::stop_token& stop);
    /// Stops the workers. Call this before anything that a job refers to is destroyed.
    void stop();

    std::vector<HostedContest*> hosted() const;
    jobs::JobQueue& queue() { return queue_; }
    jobs::WorkerPoolStatus worker_status() const { return worker_pool_->status(); }

private:
    std::unique_ptr<jobs::WorkerPool> start_workers(const contest::Service& first);

    // Each member may use the members above it, so they are destroyed from the bottom up.
    fs::path state_folder_;
    const judge::JudgeContext& context_;
    std::optional<RemoteJudging> remote_;
    jobs::ProblemStore problem_store_{state_folder_ / contest::problem_store_name};
    jobs::JobQueue queue_;
    pages::Downloads downloads_{problem_store_};
    std::list<contest::Service> services_;
    std::unique_ptr<jobs::WorkerPool> worker_pool_;
    mutable std::mutex mutex_;
    std::vector<std::unique_ptr<HostedContest>> hosted_;
};

}  // namespace grader::server
