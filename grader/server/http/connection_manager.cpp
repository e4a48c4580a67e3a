#include "server/http/connection_manager.hpp"

#include "server/http/connection.hpp"

namespace grader::server::http {

bool ConnectionManager::admit(const std::shared_ptr<Connection>& connection) {
    // Those who were asked to leave go a little later, or after their answer.
    constexpr std::size_t max_leaving = 256;
    std::unique_lock lock(mutex_);
    if (members_.size() >= places_ + max_leaving) return false;
    if (members_.size() >= places_) {
        lock.unlock();
        if (!make_room()) return false;
        lock.lock();
    }
    Member& member = members_.emplace(connection.get(), Member{connection}).first->second;
    member.place_in_line = waiting_.insert(waiting_.end(), &member);
    return true;
}

bool ConnectionManager::make_room() {
    const std::lock_guard lock(mutex_);
    if (waiting_.empty()) return false;
    Member& longest = *waiting_.front();
    leave_line(longest);
    longest.connection->handle().post([](Connection& connection) { connection.give_way(); });
    return true;
}

void ConnectionManager::remove(const Connection& connection) {
    hold_body(connection, 0);
    const std::lock_guard lock(mutex_);
    leave_line(members_.at(&connection));
    members_.erase(&connection);
}

void ConnectionManager::clear() {
    const std::lock_guard lock(mutex_);
    waiting_.clear();
    members_.clear();
}

void ConnectionManager::set_waiting(const Connection& connection, bool is_waiting) {
    const std::lock_guard lock(mutex_);
    Member& member = members_.at(&connection);
    leave_line(member);
    if (is_waiting) member.place_in_line = waiting_.insert(waiting_.end(), &member);
}

bool ConnectionManager::hold_body(const Connection& connection, Bytes size) {
    const std::lock_guard lock(mutex_);
    bodies_ = bodies_ - std::exchange(members_.at(&connection).body, size) + size;
    if (size == 0 && overdrawn_ == &connection) overdrawn_ = nullptr;
    if (size == 0 || bodies_ < body_memory_) return true;
    if (overdrawn_ == nullptr) overdrawn_ = &connection;
    return overdrawn_ == &connection;
}

void ConnectionManager::leave_line(Member& member) {
    if (member.place_in_line) waiting_.erase(*member.place_in_line);
    member.place_in_line.reset();
}

}  // namespace grader::server::http
