// This header has what the commands that take --queue share.
#pragma once

#include <memory>
#include <string>

#include "cli/runtime.hpp"
#include "jobs/nats/broker.hpp"

namespace grader::cli {

struct QueueOptions {
    std::string url;
    std::string credentials;
    /// This file holds the certificate to trust.
    std::string authority;
    std::optional<double> deadline_seconds;

    Duration deadline() const { return from_seconds(deadline_seconds.value_or(30)); }
};

void add_queue_login_flags(const Subcommand& command, QueueOptions& options);
/// Adds an optional --queue with its login and its deadline, for a command that hands out jobs.
void add_coordinator_flags(const Subcommand& command, QueueOptions& options);
void add_metrics_flag(const Subcommand& command, std::string& address);

/// Connects to the queue, or returns null if there is no --queue. Throws InputError.
std::unique_ptr<jobs::nats::Broker> broker_for(const QueueOptions& options, const std::string& role,
                                               runner::Host& host);

std::string name_of_this_machine();

}  // namespace grader::cli
