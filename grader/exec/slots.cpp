#include "exec/slots.hpp"

#include "base/base.hpp"

namespace grader {

Slots::Slots(Host& host, unsigned count) : count_(count) {
    // A sandbox starts its helper on first use, so those that are never needed cost nothing.
    free_.reserve(count);
    while (free_.size() < count) free_.emplace_back(host);
}

RunOutcome Slots::run(const RunRequest& request, Company company, const std::stop_token& stop) {
    Sandbox sandbox = acquire(company, stop);
    try {
        RunOutcome outcome = sandbox.run(request, stop);
        release(std::move(sandbox));
        return outcome;
    } catch (...) {
        release(std::move(sandbox));
        throw;
    }
}

Sandbox Slots::acquire(Company company, const std::stop_token& stop) {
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
    Sandbox sandbox = std::move(free_.back());
    free_.pop_back();
    return sandbox;
}

void Slots::release(Sandbox sandbox) {
    const std::lock_guard lock(mutex_);
    free_.push_back(std::move(sandbox));
    someone_is_alone_ = false;
    changed_.notify_all();
}

}  // namespace grader
