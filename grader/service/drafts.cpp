#include "service/drafts.hpp"

#include "base/parallel.hpp"

namespace grader {

Drafts::Drafts(Store& store)
    : store_(store), writer_([this](const std::stop_token& stop) {
          while (sleep_unless_stopped(std::chrono::seconds(1), stop)) flush();
          flush();
      }) {}

void Drafts::put(const DraftKey& key, std::string content) {
    const std::lock_guard lock(mutex_);
    unsaved_[key] = std::move(content);
}

std::string Drafts::get(const DraftKey& key) {
    {
        const std::lock_guard lock(mutex_);
        if (const auto found = unsaved_.find(key); found != unsaved_.end()) return found->second;
    }
    return store_.draft(key);
}

void Drafts::flush() {
    std::unique_lock lock(mutex_);
    const std::map<DraftKey, std::string> batch = unsaved_;
    lock.unlock();
    if (batch.empty()) return;
    try {
        store_.save_drafts(batch);
    } catch (const StoreError&) {
        // On a full disk, the drafts stay in memory for the next try.
        return;
    }
    lock.lock();
    for (const auto& [key, content] : batch) {
        if (unsaved_.at(key) == content) unsaved_.erase(key);
    }
}

}  // namespace grader
