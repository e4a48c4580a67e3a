// What `serve` and `worker` tell a monitor. docs/commands/worker.md lists it.
#pragma once

#include "cli/monitor.hpp"
#include "contest/service.hpp"
#include "jobs/nats/worker.hpp"

namespace grader {

Vitals vitals_of(const Service& service);
Vitals vitals_of(const fleet::Worker& worker, const fleet::Broker& broker);

}  // namespace grader
