#include "server/accounts/login_throttle.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "contest/actions/errors.hpp"

namespace grader::server {

void LoginThrottle::refuse_if_locked(const Client& client, Timestamp now) {
    if (std::chrono::abs(now - last_sweep_) >= std::chrono::seconds(1)) {
        last_sweep_ = now;
        std::erase_if(failures_,
                      [&](const auto& entry) { return now - entry.second.first >= login_lockout; });
        std::erase_if(accepted_, [&](const auto& entry) { return now - entry.second.time >= login_lockout; });
    }
    const auto found = failures_.find(client);
    if (found == failures_.end() || found->second.count < max_login_failures) return;
    const auto left = std::chrono::ceil<std::chrono::minutes>(found->second.first + login_lockout - now);
    if (left.count() <= 0) {
        failures_.erase(found);
        return;
    }
    throw contest::TooOften(
        fmt::format("Too many wrong passwords. Try again in {}, or ask an admin for a new one.",
                    count_of(static_cast<std::size_t>(left.count()), "minute")));
}

bool LoginThrottle::recalls(const Client& client, const Digest& proof, Timestamp now) {
    const std::lock_guard lock(mutex_);
    refuse_if_locked(client, now);
    const auto found = accepted_.find(client);
    if (found == accepted_.end()) return false;
    if (found->second.proof != proof) {
        accepted_.erase(found);
        return false;
    }
    found->second.time = now;
    return true;
}

void LoginThrottle::begin_check(const Client& client, Timestamp now) {
    const std::lock_guard lock(mutex_);
    refuse_if_locked(client, now);
    ++failures_.try_emplace(client, Failures{0, now}).first->second.count;
}

void LoginThrottle::accept(const Client& client, const Digest& proof, Timestamp now) {
    const std::lock_guard lock(mutex_);
    if (const auto found = failures_.find(client); found != failures_.end() && --found->second.count == 0)
        failures_.erase(found);
    accepted_.insert_or_assign(client, Accepted{proof, now});
}

void LoginThrottle::unlock(const std::string& username) {
    const std::lock_guard lock(mutex_);
    std::erase_if(failures_, [&](const auto& entry) { return entry.first.first == username; });
}

}  // namespace grader::server
