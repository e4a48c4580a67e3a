// This file sends server-sent events to open pages. The event "board" carries the scoreboard's changed rows.
// The event "changed" tells a page to fetch itself again, and may carry a message to show. That event goes
// only to viewers for whom something has changed.
#pragma once

#include <set>
#include <thread>

#include "contest/service.hpp"
#include "jobs/worker_pool.hpp"
#include "server/accounts/membership.hpp"
#include "server/pages/live_scoreboard.hpp"

namespace grader::server::pages {

inline constexpr std::size_t max_streams_of_guests = 4000;
inline constexpr std::size_t max_streams_of_an_account = 50;

class Streams {
public:
    /// `logins` are all those by which someone can log in to the contest.
    Streams(contest::Service& service, std::vector<Logins*> logins, const jobs::WorkerPool& worker_pool,
            Mount mount, LiveScoreboard& public_scoreboard, LiveScoreboard& full_scoreboard);
    ~Streams();

    struct Options {
        /// The time when the page was rendered or last refreshed.
        Timestamp since{};
        /// The scoreboard that the page shows, or null if it shows none.
        LiveScoreboard* board = nullptr;
        std::int64_t scoreboard_version = 0;
    };

    /// Opens a stream, and first sends whatever the page has missed. Throws TooOften.
    void open(http::Reply& reply, const Caller& caller, const Options& options);

    /// Tells the open pages of one of the contest's accounts to fetch themselves again.
    void notify(const std::string& account_id);

private:
    struct Listener {
        std::shared_ptr<http::Stream> stream;
        Caller caller;
        const LiveScoreboard* board = nullptr;
    };
    /// The listeners that are notified of the same changes. An audience is named "team/ID", "jury", "staff"
    /// or "guest".
    struct Audience {
        std::vector<Listener> listeners;
        Timestamp last_change{};
    };

    void on_change(const contest::Change& change, const contest::ContestState& state);
    void on_message(const contest::Clarification& message, const contest::ContestState& state);
    void close_ended_sessions(const Logins& logins, const contest::ContestState& accounts);
    void send_to(const std::string& audience, const http::Chunk& event);
    void send_to_everyone(const http::Chunk& event);
    void publish(const std::stop_token& stop);
    /// Sends the changes since `version`, updates `version`, and returns whether there were any changes.
    bool publish_scoreboard(LiveScoreboard& board, std::int64_t& version);
    void send_heartbeat();
    std::size_t drop_closed();

    contest::Service& service_;
    std::vector<Logins*> logins_;
    const jobs::WorkerPool& worker_pool_;
    Mount mount_;
    LiveScoreboard& public_scoreboard_;
    LiveScoreboard& full_scoreboard_;
    std::mutex mutex_;
    std::map<std::string, Audience> audiences_;
    Timestamp last_change_for_everyone_ = current_time();
    /// News for the jury is frequent, so the publisher thread sends it once per interval.
    std::atomic<bool> has_news_for_jury_ = false;
    contest::Repository::Subscription subscription_;
    std::vector<contest::Repository::Subscription> session_subscriptions_;
    std::jthread publisher_;
};

}  // namespace grader::server::pages
