// What a worker knows of the coordinators, and of where they have jobs that it can do.
#pragma once

#include <condition_variable>

#include "jobs/nats/job_stream.hpp"
#include "jobs/nats/messages.hpp"

namespace grader::jobs::nats {

struct JobOffer {
    Consumer line;
    Duration deadline{};
    /// Stopped when its coordinator has said that it wants no results.
    std::stop_token ended{};
    /// Counts the calls, to tell whether one has come since.
    std::uint64_t call = 0;
};

/// Safe to use from many threads.
class CoordinatorRegistry {
public:
    /// True if the coordinator is new.
    bool note(const Announcement& call, const WorkerReport& worker);

    /// Waits for a line that may have a job. They take turns. Throws Cancelled.
    JobOffer next(const std::stop_token& stop);
    /// It has none, unless there has been a call since.
    void found_empty(const JobOffer& notice);

private:
    struct Caller {
        std::stop_source ending;
        std::chrono::steady_clock::time_point heard;
    };
    struct Posted {
        JobOffer notice;
        std::uint64_t last_turn = 0;
    };

    std::mutex mutex_;
    std::condition_variable_any posted_;
    std::map<std::string, Caller> callers_;
    std::map<Consumer, Posted> lines_;
    std::uint64_t ticks_ = 0;
};

}  // namespace grader::jobs::nats
