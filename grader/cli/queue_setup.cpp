#include "cli/queue_setup.hpp"

#include <unistd.h>

#include <array>

namespace grader::cli {

void add_queue_login_flags(const Subcommand& command, QueueOptions& options) {
    command.text("--queue-credentials", "FILE", options.credentials,
                 "A file with USER:PASSWORD for the queue");
    command.text("--queue-ca", "FILE", options.authority, "Use TLS, and trust this certificate, as PEM");
}

void add_coordinator_flags(const Subcommand& command, QueueOptions& options) {
    command.text("--queue", "URL", options.url,
                 "Have the workers on this NATS server judge, instead of this machine");
    add_queue_login_flags(command, options);
    command.number("--queue-deadline", "SECONDS", options.deadline_seconds, 1.0, 3600.0,
                   "A job goes to another worker after this much silence; the default is 30");
}

void add_metrics_flag(const Subcommand& command, std::string& address) {
    command.text("--metrics", "HOST:PORT", address,
                 "Answer /health and /metrics there; a port alone is on 127.0.0.1");
}

std::unique_ptr<jobs::nats::Broker> broker_for(const QueueOptions& options, const std::string& role,
                                               runner::Host& host) {
    if (options.url.empty()) {
        if (options.credentials.empty() && options.authority.empty() && !options.deadline_seconds)
            return nullptr;
        throw InputError("--queue", "is missing, and the other --queue flags need it",
                         "give it too, or none of them");
    }
    const jobs::nats::BrokerAddress address =
        jobs::nats::broker_address(options.url, options.credentials, options.authority);
    if (!options.credentials.empty()) host.hide(options.credentials);
    return std::make_unique<jobs::nats::Broker>(address, role);
}

std::string name_of_this_machine() {
    std::array<char, 256> name{};
    ::gethostname(name.data(), name.size() - 1);
    return name.data();
}

}  // namespace grader::cli
