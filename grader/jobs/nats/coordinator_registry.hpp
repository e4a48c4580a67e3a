// This file keeps a worker's list of the coordinators, and of those JetStream consumers that hold jobs for
// which the worker has the languages.
#pragma once

#include <condition_variable>

#include "jobs/nats/job_stream.hpp"
#include "jobs/nats/messages.hpp"

namespace grader::jobs::nats {

struct JobOffer {
    Consumer consumer;
    Duration deadline{};
    /// A stop is requested on this token when the coordinator announces that it wants no more results.
    std::stop_token ended{};
    /// This number grows with each announcement, which lets found_empty() tell whether a newer one has come.
    std::uint64_t sequence = 0;
};

/// Many threads may use the registry at once.
class CoordinatorRegistry {
public:
    /// Records an announcement, and returns whether its coordinator is new or has restarted.
    bool note(const Announcement& announcement, const WorkerReport& worker);

    /// Waits for a consumer that may have a job. The consumers are returned in turn. Throws Cancelled.
    JobOffer next(const std::stop_token& stop);
    /// Forgets a consumer that had no job, unless the consumer was announced again after `offer` was made.
    void found_empty(const JobOffer& offer);

private:
    struct KnownCoordinator {
        std::stop_source ending;
        std::chrono::steady_clock::time_point heard;
    };
    struct KnownConsumer {
        JobOffer offer;
        std::uint64_t last_turn = 0;
    };

    std::mutex mutex_;
    std::condition_variable_any announced_;
    std::map<std::string, KnownCoordinator> coordinators_;
    std::map<Consumer, KnownConsumer> consumers_;
    std::uint64_t ticks_ = 0;
};

}  // namespace grader::jobs::nats
