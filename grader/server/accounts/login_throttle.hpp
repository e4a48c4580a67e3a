// Limits the guessing of passwords. It knows nothing of accounts, so it cannot tell which usernames exist.
#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "base/digest.hpp"
#include "contest/rules/schedule.hpp"

namespace grader::server {

/// Failures for one username from one address. There is no limit for an address alone, which a room may
/// share.
inline constexpr int max_login_failures = 10;
inline constexpr std::chrono::minutes login_lockout(5);

/// Only begin_check() and accept() take memory. Each of those comes with the slow hashing of a password, so
/// made-up usernames cannot fill the memory. Safe to use from many threads.
class LoginThrottle {
public:
    /// A username, and the address that it is tried from.
    using Client = std::pair<std::string, std::string>;

    /// Whether accept() has lately been given this proof for the client. A wrong proof makes it forget the
    /// right one, so that it answers no further guesses. Throws TooOften.
    bool recalls(const Client& client, const Digest& proof, contest::Timestamp now);
    /// Counts a failure in advance, so that guesses which come all at once count too. Throws TooOften.
    void begin_check(const Client& client, contest::Timestamp now);
    /// Takes back the failure that begin_check() counted. Earlier ones stay, or a guesser would see that
    /// somebody has logged in.
    void accept(const Client& client, const Digest& proof, contest::Timestamp now);
    /// Lifts the username's locks at all addresses.
    void unlock(const std::string& username);

private:
    struct Failures {
        int count = 0;
        contest::Timestamp first{};
    };
    struct Accepted {
        Digest proof;
        contest::Timestamp time{};
    };

    /// Call it with the mutex held.
    void refuse_if_locked(const Client& client, contest::Timestamp now);

    std::mutex mutex_;
    std::map<Client, Failures> failures_;
    std::map<Client, Accepted> accepted_;
    contest::Timestamp last_sweep_{};
};

}  // namespace grader::server
