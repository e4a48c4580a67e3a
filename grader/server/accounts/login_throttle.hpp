// This file limits the guessing of passwords. The throttle knows nothing of accounts, so it cannot reveal
// which usernames exist.
#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "base/digest.hpp"
#include "contest/rules/schedule.hpp"

namespace grader::server {

/// The limit applies to one username from one address. An address alone has no limit, because a whole room
/// may share it.
inline constexpr int max_login_failures = 10;
inline constexpr std::chrono::minutes login_lockout(5);

/// Only begin_check() and accept() allocate memory. Each such call is paired with a slow password hash, which
/// limits their rate, so invented usernames cannot fill the memory. The class is safe to use from many
/// threads.
class LoginThrottle {
public:
    /// A username, and the address from which someone tries it.
    using Client = std::pair<std::string, std::string>;

    /// A proof is a fast digest of a password. Returns whether accept() recently received this proof for the
    /// client. A wrong proof makes the throttle forget the right one, so that this fast path answers only one
    /// guess. Throws TooOften.
    bool recalls(const Client& client, const Digest& proof, Timestamp now);
    /// Counts a failure before the password is checked, so that simultaneous guesses count too. Throws
    /// TooOften.
    void begin_check(const Client& client, Timestamp now);
    /// Takes back the failure that begin_check() counted. Earlier failures stay, because otherwise a guesser
    /// could detect that somebody has logged in.
    void accept(const Client& client, const Digest& proof, Timestamp now);
    /// Lifts the username's lockouts at all IP addresses.
    void unlock(const std::string& username);

private:
    struct Failures {
        int count = 0;
        Timestamp first{};
    };
    struct Accepted {
        Digest proof;
        Timestamp time{};
    };

    /// The caller must hold the mutex.
    void refuse_if_locked(const Client& client, Timestamp now);

    std::mutex mutex_;
    std::map<Client, Failures> failures_;
    std::map<Client, Accepted> accepted_;
    Timestamp last_sweep_{};
};

}  // namespace grader::server
