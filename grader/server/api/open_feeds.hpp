// The event feeds that clients are reading. One thread fills them all, as fast as each client reads.
#pragma once

#include <list>
#include <thread>

#include "server/accounts/membership.hpp"
#include "server/api/feed.hpp"
#include "server/http/http.hpp"

namespace grader::server::api {

/// Of one account, or of the guests at one address.
inline constexpr std::size_t max_feeds_of_a_client = 8;
/// The jury's do not count.
inline constexpr std::size_t max_public_feeds = 200;

class OpenFeeds {
public:
    explicit OpenFeeds(const Logins& logins);

    /// `open` starts the response. Unless it `follows`, the feed ends when it has caught up. Throws TooOften.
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

    /// Whether it has more to send.
    bool fill(Entry& entry) const;
    void work(const std::stop_token& stop);

    const Logins& logins_;
    std::mutex mutex_;
    std::list<Entry> entries_;
    std::jthread thread_;
};

}  // namespace grader::server::api
