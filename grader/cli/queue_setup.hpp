// What the commands that take --queue do alike.
#pragma once

#include "cli/runtime.hpp"
#include "jobs/nats/broker.hpp"

namespace grader::cli {

/// Null without --queue. Throws InputError.
std::unique_ptr<jobs::nats::Broker> broker_for(const Options& options, const std::string& role,
                                               runner::Host& host);

Duration queue_deadline(const Options& options);

std::string name_of_this_machine();

}  // namespace grader::cli
