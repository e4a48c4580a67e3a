#include "jobs/nats/coordinator_registry.hpp"

#include <algorithm>
#include <utility>

#include "base/base.hpp"

namespace grader::jobs::nats {

bool CoordinatorRegistry::note(const Announcement& call, const WorkerReport& worker) {
    const auto now = std::chrono::steady_clock::now();
    const std::lock_guard lock(mutex_);
    std::erase_if(callers_,
                  [&](const auto& entry) { return now - entry.second.heard > std::chrono::hours(1); });
    Caller& caller = callers_[call.coordinator];
    // One that restarts has been silent, and knows nobody.
    const bool is_new = now - std::exchange(caller.heard, now) > 2 * heartbeat_interval;
    if (call.is_last) caller.ending.request_stop();
    std::erase_if(lines_, [&](const auto& entry) {
        return entry.first.coordinator == call.coordinator && !call.lines.contains(entry.first.needs);
    });
    for (const auto& [needs, languages] : call.lines) {
        if (call.protocol != protocol_version || !worker.can_do(languages)) continue;
        const Consumer line{call.coordinator, needs};
        lines_[line].notice = {line, call.deadline, caller.ending.get_token(), ++ticks_};
        posted_.notify_all();
    }
    return is_new;
}

JobOffer CoordinatorRegistry::next(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    posted_.wait(lock, stop, [&] {
        // The jobs of a coordinator that has gone stay at the broker, and nobody would take their results.
        const auto long_ago = std::chrono::steady_clock::now() - longest_silence;
        std::erase_if(lines_,
                      [&](const auto& entry) { return callers_[entry.first.coordinator].heard < long_ago; });
        return !lines_.empty();
    });
    throw_if_cancelled(stop);
    Posted& posted = std::ranges::min_element(lines_, {}, [](const auto& entry) {
                         return entry.second.last_turn;
                     })->second;
    posted.last_turn = ++ticks_;
    return posted.notice;
}

void CoordinatorRegistry::found_empty(const JobOffer& notice) {
    const std::lock_guard lock(mutex_);
    const auto found = lines_.find(notice.line);
    if (found != lines_.end() && found->second.notice.call == notice.call) lines_.erase(found);
}

}  // namespace grader::jobs::nats
