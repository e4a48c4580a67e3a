#include "runner/exec/slots.hpp"

#include <span>

#include "base/base.hpp"
#include "runner/exec/communication.hpp"
#include "runner/exec/outside_load.hpp"

namespace grader::runner {

Slots::Slots(Host& host, unsigned count, Startup startup)
    : host_(host), count_(count), snapshots_(startup, count) {
    // A sandbox starts its helper on first use, so a slot that is never needed costs nothing.
    free_.reserve(count);
    while (free_.size() < count) free_.push_back({Sandbox(host), Sandbox(host)});
}

template <class Work>
Dialogue Slots::with_slot(Company company, const std::stop_token& stop, Work work) {
    Slot slot = acquire(company, stop);
    Dialogue outcome;
    try {
        outcome = work(slot);
    } catch (...) {
        release(std::move(slot));
        throw;
    }
    const bool is_busy = slot.taken_alone_at != 0 && has_outside_load(outcome, slot.others_cpu_at_start);
    outcome.had_company = release(std::move(slot));
    outcome.had_outside_load = is_busy && !outcome.had_company;
    return outcome;
}

Dialogue Slots::run(const RunRequest& request, Company company, const std::stop_token& stop) {
    return with_slot(company, stop, [&](Slot& slot) { return Dialogue{slot.program.run(request, stop)}; });
}

Dialogue Slots::run_from_snapshot(const RunRequest& request, const SnapshotPlan& plan,
                                  const Digest& toolchain, const std::stop_token& stop) {
    return with_slot(Company::any, stop, [&](Slot& slot) {
        std::optional<RunOutcome> resumed = snapshots_.try_run(slot.program, request, plan, toolchain, stop);
        Dialogue outcome{resumed ? std::move(*resumed) : slot.program.run(request, stop)};
        outcome.was_resumed = resumed.has_value();
        return outcome;
    });
}

Dialogue Slots::run_pair(const RunRequest& program, const RunRequest& partner, Company company,
                         const std::stop_token& stop) {
    return with_slot(company, stop, [&](Slot& slot) {
        return hold_dialogue(slot.program, program, slot.partner, partner, stop);
    });
}

Dialogue Slots::run_with_manager(const RunRequest& program, const RunRequest& manager,
                                 const Channels& channels, Company company, const std::stop_token& stop) {
    return with_slot(company, stop, [&](Slot& slot) {
        while (slot.processes.size() < channels.processes) slot.processes.emplace_back(host_);
        return communicate(std::span(slot.processes).first(channels.processes), program, slot.partner,
                           manager, channels, stop);
    });
}

Slots::Slot Slots::acquire(Company company, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    const auto place = waiting_.insert(waiting_.end(), company);
    const bool is_our_turn = changed_.wait(lock, stop, [&] {
        const std::size_t needed = company == Company::none ? count_ : 1;
        return place == waiting_.begin() && !someone_is_alone_ && free_.size() >= needed;
    });
    waiting_.erase(place);
    if (!waiting_.empty()) changed_.notify_all();
    if (!is_our_turn) throw Cancelled{};
    someone_is_alone_ = company == Company::none;
    Slot slot = std::move(free_.back());
    ++leases_;
    slot.taken_alone_at = free_.size() == count_ ? leases_ : 0;
    if (slot.taken_alone_at != 0) slot.others_cpu_at_start = recent_others_cpu(company);
    free_.pop_back();
    return slot;
}

/// Reading /proc/stat would slow a short run down noticeably, so runs that start within 20 ms share one
/// reading.
Duration Slots::recent_others_cpu(Company company) {
    const auto now = std::chrono::steady_clock::now();
    if (company == Company::none || now - others_cpu_read_at_ > std::chrono::milliseconds(20)) {
        others_cpu_ = cpu_time_of_other_processes();
        others_cpu_read_at_ = now;
    }
    return others_cpu_;
}

bool Slots::release(Slot slot) {
    const std::lock_guard lock(mutex_);
    const bool had_company = slot.taken_alone_at != leases_;
    free_.push_back(std::move(slot));
    someone_is_alone_ = false;
    changed_.notify_all();
    return had_company;
}

}  // namespace grader::runner
