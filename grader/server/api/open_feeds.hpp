// This file keeps the event feeds that clients are reading. One thread fills all feeds, as fast as each
// client reads.
#pragma once

#include <list>
#include <thread>

#include "server/accounts/membership.hpp"
#include "server/api/feed.hpp"
#include "server/http/http.hpp"

namespace grader::server::api {

/// For this limit, a client is one account, or all guests at one IP address.
inline constexpr std::size_t max_feeds_of_a_client = 8;
/// The jury's feeds do not count towards this limit.
inline constexpr std::size_t max_public_feeds = 200;

class OpenFeeds {
public:
    OpenFeeds();

    /// Adds a feed, and calls `open` to start its response. Unless `follows` is set, the feed ends when it
    /// has caught up. It also ends when the caller's password changes or their token is revoked. Throws
    /// TooOften or Forbidden.
    void add(Feed feed, const Caller& caller, const std::string& client, bool follows,
             const std::function<std::shared_ptr<http::Stream>()>& open);

private:
    struct Entry {
        Feed feed;
        Caller caller;
        std::string password_hash;
        std::string client;
        bool follows;
        std::shared_ptr<http::Stream> stream;
        std::chrono::steady_clock::time_point last_sent = std::chrono::steady_clock::now();
        bool is_done = false;
    };

    /// Sends the feed's next lines, and returns whether more are ready.
    bool fill(Entry& entry) const;
    void work(const std::stop_token& stop);

    std::mutex mutex_;
    std::list<Entry> entries_;
    std::jthread thread_;
};

}  // namespace grader::server::api
