// This file gathers the metrics that `serve` and `worker` report. docs/commands/worker.md lists them.
#pragma once

#include <list>

#include "contest/service.hpp"
#include "jobs/nats/worker.hpp"
#include "server/hosted_contest.hpp"
#include "server/monitor.hpp"

namespace grader::server {

HealthReport health_of(const std::vector<HostedContest*>& contests, const jobs::QueueStatus& queue,
                       const jobs::WorkerPoolStatus& worker_pool);
HealthReport health_of(const jobs::nats::Worker& worker, const jobs::nats::Broker& broker);

}  // namespace grader::server
