// A Server serves one or more contests on one port.
//
// The server owns the logins, the problem store, the job queue with its workers, the dispatcher with its
// thread pools, and the monitor. Each contest owns its database and its rules. A membership
// (accounts/membership.hpp) gives an account its role in a contest.
#pragma once

#include <list>

#include "contest/actions/importing.hpp"
#include "jobs/nats/broker.hpp"
#include "server/dispatcher.hpp"
#include "server/monitor.hpp"

namespace grader::server {

struct HostedContestOptions {
    std::filesystem::path folder;
    std::filesystem::path state_folder;
    Mount mount{};
    /// The index of an earlier entry of ServerOptions::contests, whose accounts and sessions this contest
    /// uses. The accounts that this contest's folder lists are then only memberships. If unset, the contest
    /// has accounts of its own.
    std::optional<std::size_t> accounts_from{};
};

struct RemoteJudging {
    const jobs::nats::Broker& broker;
    /// The name of this machine, by which the workers recognise the server after a restart.
    std::string machine_name;
    /// A job goes to another worker when its worker has been silent for this long.
    Duration deadline;
};

struct ServerOptions {
    /// There must be at least one contest. The problem store is in the first contest's state folder.
    std::vector<HostedContestOptions> contests;
    http::ServerOptions http;
    /// The address of /health and /metrics. If it is empty, they are not served.
    std::string metrics_address{};
    /// If this is unset, submissions are judged on this machine.
    std::optional<RemoteJudging> remote{};
};

class Server {
public:
    /// Opens the contests' databases and binds the ports, so that a clash is reported before the slow work of
    /// start(). Throws InputError.
    Server(ServerOptions options, const judge::JudgeContext& context);

    /// Imports each contest's folder, resumes unfinished judging, and answers requests until the server is
    /// destroyed. Returns a one-time password for each contest that has its own accounts but no admin. Throws
    /// InputError.
    std::vector<contest::NewLogin> start(const contest::ImportCallbacks& callbacks,
                                         const std::stop_token& stop);

    const std::list<contest::Service>& contests() const { return services_; }
    const http::Server& http() const { return http_; }
    const Monitor& monitor() const { return monitor_; }

private:
    std::list<contest::Service> open_contests();
    std::unique_ptr<jobs::WorkerPool> start_workers();

    // Each member may use the members above it, so they are destroyed from the bottom up.
    ServerOptions options_;
    const judge::JudgeContext& context_;
    jobs::ProblemStore problem_store_;
    jobs::JobQueue queue_;
    std::list<contest::Service> services_;
    std::list<Logins> logins_;
    std::unique_ptr<jobs::WorkerPool> worker_pool_;
    pages::Downloads downloads_{problem_store_};
    std::list<HostedContest> hosted_;
    std::optional<Dispatcher> dispatcher_;
    http::Server http_;
    Monitor monitor_;
    std::shared_ptr<void> monitoring_;
};

}  // namespace grader::server
