// What `serve` and `worker` tell a monitor. docs/commands/worker.md lists it.
#pragma once

#include "cli/monitor.hpp"
#include "contest/service.hpp"
#include "jobs/nats/worker.hpp"

namespace grader {

HealthReport health_of(const Service& service);
HealthReport health_of(const fleet::Worker& worker, const fleet::Broker& broker);

}  // namespace grader
