#include "cli/queue_setup.hpp"

#include <unistd.h>

#include <array>

namespace grader::cli {

std::unique_ptr<jobs::nats::Broker> broker_for(const Options& options, const std::string& role,
                                               runner::Host& host) {
    if (options.queue.empty()) {
        if (options.queue_credentials.empty() && options.authority.empty() && !options.queue_deadline)
            return nullptr;
        throw InputError("--queue", "is missing, and the other --queue flags need it",
                         "give it too, or none of them");
    }
    const jobs::nats::BrokerAddress address =
        jobs::nats::broker_address(options.queue, options.queue_credentials, options.authority);
    if (!options.queue_credentials.empty()) host.hide(options.queue_credentials);
    return std::make_unique<jobs::nats::Broker>(address, role);
}

Duration queue_deadline(const Options& options) {
    return from_seconds(options.queue_deadline.value_or(30));
}

std::string name_of_this_machine() {
    std::array<char, 256> name{};
    ::gethostname(name.data(), name.size() - 1);
    return name.data();
}

}  // namespace grader::cli
