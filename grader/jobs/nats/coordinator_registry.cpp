#include "jobs/nats/coordinator_registry.hpp"

#include <algorithm>
#include <utility>

#include "base/base.hpp"

namespace grader::jobs::nats {

bool CoordinatorRegistry::note(const Announcement& announcement, const WorkerReport& worker) {
    const auto now = std::chrono::steady_clock::now();
    const std::lock_guard lock(mutex_);
    std::erase_if(coordinators_,
                  [&](const auto& entry) { return now - entry.second.heard > std::chrono::hours(1); });
    KnownCoordinator& coordinator = coordinators_[announcement.coordinator];
    // A coordinator that was silent may have restarted, and then knows no workers, so it counts as new.
    const bool is_new = now - std::exchange(coordinator.heard, now) > 2 * heartbeat_interval;
    if (announcement.is_last) coordinator.ending.request_stop();
    std::erase_if(consumers_, [&](const auto& entry) {
        return entry.first.coordinator == announcement.coordinator &&
               !announcement.consumers.contains(entry.first.needs);
    });
    for (const auto& [needs, languages] : announcement.consumers) {
        if (announcement.protocol != protocol_version || !worker.can_do(languages)) continue;
        const Consumer consumer{announcement.coordinator, needs};
        consumers_[consumer].offer = {consumer, announcement.deadline, coordinator.ending.get_token(),
                                      ++ticks_};
        announced_.notify_all();
    }
    return is_new;
}

JobOffer CoordinatorRegistry::next(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    announced_.wait(lock, stop, [&] {
        // The jobs of a coordinator that has gone stay at the broker. They are skipped, because nobody would
        // accept their results.
        const auto long_ago = std::chrono::steady_clock::now() - longest_silence;
        std::erase_if(consumers_, [&](const auto& entry) {
            return coordinators_[entry.first.coordinator].heard < long_ago;
        });
        return !consumers_.empty();
    });
    throw_if_cancelled(stop);
    KnownConsumer& known = std::ranges::min_element(consumers_, {}, [](const auto& entry) {
                               return entry.second.last_turn;
                           })->second;
    known.last_turn = ++ticks_;
    return known.offer;
}

void CoordinatorRegistry::found_empty(const JobOffer& offer) {
    const std::lock_guard lock(mutex_);
    const auto found = consumers_.find(offer.consumer);
    if (found != consumers_.end() && found->second.offer.sequence == offer.sequence) consumers_.erase(found);
}

}  // namespace grader::jobs::nats
