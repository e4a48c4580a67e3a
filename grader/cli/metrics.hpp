// What `serve` and `worker` tell a monitor. docs/commands/worker.md lists it.
#pragma once

#include "cli/monitor.hpp"
#include "contest/service.hpp"
#include "jobs/nats/worker.hpp"

namespace grader::cli {

HealthReport health_of(const contest::Service& service);
HealthReport health_of(const jobs::nats::Worker& worker, const jobs::nats::Broker& broker);

}  // namespace grader::cli
