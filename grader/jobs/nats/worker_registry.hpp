// The workers that a coordinator has heard from lately.
#pragma once

#include "jobs/nats/messages.hpp"

namespace grader::jobs::nats {

/// Safe to use from many threads.
class WorkerRegistry {
public:
    /// True if the worker is new, or has begun to drain.
    bool note(const Report& report);

    /// By their ids.
    std::map<std::string, WorkerReport> present() const;
    /// All but the queue's own troubles.
    WorkerPoolStatus status() const;

private:
    struct Member {
        Report report;
        std::chrono::steady_clock::time_point heard;

        bool is_gone() const { return std::chrono::steady_clock::now() - heard > longest_silence; }
    };

    mutable std::mutex mutex_;
    std::map<std::string, Member> members_;
};

}  // namespace grader::jobs::nats
