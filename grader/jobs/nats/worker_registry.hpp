// This file keeps a coordinator's list of the workers that have reported recently.
#pragma once

#include "jobs/nats/messages.hpp"

namespace grader::jobs::nats {

/// Many threads may use the registry at once.
class WorkerRegistry {
public:
    /// Records a report, and returns whether its worker is new or has begun to drain (to take no new jobs).
    bool note(const Report& report);

    /// Returns the workers that are alive and speak this protocol version, keyed by id.
    std::map<std::string, WorkerReport> present() const;
    /// Returns the workers and the warnings about them. The coordinator adds the state of the broker and the
    /// jobs.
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
