// This file limits how many programs run at once.
#pragma once

#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>
#include <vector>

#include "runner/exec/channels.hpp"
#include "runner/exec/dialogue.hpp"
#include "runner/sandbox/sandbox.hpp"
#include "runner/snapshot/snapshots.hpp"

namespace grader::runner {

/// Slots holds a fixed number of sandboxes, and lends them to threads in the order in which they ask.
class Slots {
public:
    /// Company says which other runs may go on at the same time.
    enum class Company { any, none };

    Slots(Host& host, unsigned count, Startup startup = Startup::automatic);

    unsigned count() const { return count_; }
    Dialogue run(const RunRequest& request, Company company, const std::stop_token& stop);
    /// Runs the request beside others, from a snapshot if there is one.
    Dialogue run_from_snapshot(const RunRequest& request, const SnapshotPlan& plan, const Digest& toolchain,
                               const std::stop_token& stop);
    /// Runs a dialogue. The two programs take turns, so they share one slot.
    Dialogue run_pair(const RunRequest& program, const RunRequest& partner, Company company,
                      const std::stop_token& stop);

    /// Runs several processes of a program with their manager, all in one slot.
    Dialogue run_with_manager(const RunRequest& program, const RunRequest& manager, const Channels& channels,
                              Company company, const std::stop_token& stop);

private:
    struct Slot {
        Sandbox program;
        Sandbox partner;
        /// These sandboxes are added when the processes of a program talk to a manager.
        std::vector<Sandbox> processes{};
        /// This is the value of the counter `leases_` when the slot was taken, or 0 if another slot was in
        /// use then.
        std::uint64_t taken_alone_at = 0;
        Duration others_cpu_at_start{};
    };

    template <class Work>
    Dialogue with_slot(Company company, const std::stop_token& stop, Work work);
    Slot acquire(Company company, const std::stop_token& stop);
    Duration recent_others_cpu(Company company);
    /// Returns whether another slot was in use meanwhile.
    bool release(Slot slot);

    Host& host_;
    unsigned count_;
    Snapshots snapshots_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::vector<Slot> free_;
    std::list<Company> waiting_;
    std::uint64_t leases_ = 0;
    bool someone_is_alone_ = false;
    Duration others_cpu_{};
    std::chrono::steady_clock::time_point others_cpu_read_at_;
};

}  // namespace grader::runner
