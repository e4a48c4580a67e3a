#include "server/http/connection_manager.hpp"

#include <utility>

namespace grader::server::http {

bool ConnectionManager::make_room() {
    // An evicted connection closes a little later, or after its last response, so the limit has some slack.
    constexpr std::size_t max_closing = 256;
    std::unique_lock lock(mutex_);
    const std::size_t connections = connections_;
    lock.unlock();
    return connections < max_connections_ || (connections < max_connections_ + max_closing && evict_oldest());
}

bool ConnectionManager::evict_oldest() {
    const std::lock_guard lock(mutex_);
    if (evictable_.empty()) return false;
    Slot& oldest = *evictable_.front();
    oldest.evict_();
    oldest.leave_evictable();
    return true;
}

ConnectionManager::Slot::Slot(ConnectionManager& manager) : manager_(manager) {
    const std::lock_guard lock(manager_.mutex_);
    ++manager_.connections_;
}

ConnectionManager::Slot::~Slot() {
    hold_body(0);
    const std::lock_guard lock(manager_.mutex_);
    leave_evictable();
    --manager_.connections_;
}

void ConnectionManager::Slot::allow_eviction(std::function<void()> evict) {
    const std::lock_guard lock(manager_.mutex_);
    leave_evictable();
    evict_ = std::move(evict);
    position_ = manager_.evictable_.insert(manager_.evictable_.end(), this);
}

void ConnectionManager::Slot::forbid_eviction() {
    const std::lock_guard lock(manager_.mutex_);
    leave_evictable();
}

bool ConnectionManager::Slot::hold_body(Bytes size) {
    const std::lock_guard lock(manager_.mutex_);
    manager_.body_bytes_ = manager_.body_bytes_ - std::exchange(body_size_, size) + size;
    if (size == 0 && manager_.over_limit_ == this) manager_.over_limit_ = nullptr;
    if (size == 0 || manager_.body_bytes_ < manager_.max_body_bytes_) return true;
    if (manager_.over_limit_ == nullptr) manager_.over_limit_ = this;
    return manager_.over_limit_ == this;
}

void ConnectionManager::Slot::leave_evictable() {
    if (position_) manager_.evictable_.erase(*position_);
    position_.reset();
    evict_ = nullptr;
}

}  // namespace grader::server::http
