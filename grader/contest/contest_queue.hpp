// This file gives one contest its part of the server's job queue.
#pragma once

#include "jobs/queue.hpp"

namespace grader::contest {

/// Marks each job with the contest's scope. Two contests can then both have a job "judging-1" and a team
/// "ants", and neither sees or withdraws the other's jobs.
class ContestQueue {
public:
    /// `scope` differs between the contests of a server, stays the same after a restart, and has no colon.
    ContestQueue(jobs::JobQueue& queue, std::string scope) : queue_(queue), scope_(std::move(scope)) {}

    void add(jobs::Job job);
    /// Withdraws the contest's waiting and running jobs of this priority.
    void withdraw(jobs::Priority priority);
    /// Returns the whole queue's counts, but only this contest's entries.
    jobs::QueueStatus status() const;

private:
    std::string owner_prefix() const { return scope_ + ":"; }

    jobs::JobQueue& queue_;
    std::string scope_;
};

}  // namespace grader::contest
