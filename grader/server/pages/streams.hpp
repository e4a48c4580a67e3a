// The pages' event streams. "board" carries the scoreboard's changed rows. "changed" tells a page to fetch
// itself again, and is sent only to those for whom something has changed; it may carry a line to show.
#pragma once

#include <set>
#include <thread>

#include "server/pages/live_board.hpp"

namespace grader::web {

inline constexpr std::size_t max_streams_of_guests = 4000;
inline constexpr std::size_t max_streams_of_an_account = 50;

class Streams {
public:
    Streams(Service& service, LiveBoard& public_board, LiveBoard& full_board);
    ~Streams();

    struct Wish {
        /// When the page was made, or last heard of a change.
        Timestamp since{};
        /// Null for none.
        LiveBoard* board = nullptr;
        std::int64_t board_version = 0;
    };

    /// Begins with what the page has missed. Throws TooOften.
    void open(http::Reply& reply, const Caller& caller, const Wish& wish);

private:
    struct Listener {
        std::shared_ptr<http::Stream> stream;
        Caller caller;
        const LiveBoard* board = nullptr;
    };
    /// Those who hear of the same changes: a team, by "team/" and its id, or else a role's name.
    struct Audience {
        std::vector<Listener> listeners;
        Timestamp last_change{};
    };

    void notice(const Change& change, const ContestState& state);
    void notice_message(const Clarification& message, const ContestState& state);
    void tell(const std::string& audience, const http::Chunk& event);
    void tell_everyone(const http::Chunk& event);
    void publish(const std::stop_token& stop);
    /// Whether it has changed since `version`, which is brought up to date.
    bool publish_board(LiveBoard& board, std::int64_t& version);
    void send_heartbeat();
    std::size_t drop_closed();

    Service& service_;
    LiveBoard& public_board_;
    LiveBoard& full_board_;
    std::mutex mutex_;
    std::map<std::string, Audience> audiences_;
    Timestamp last_change_for_everyone_ = moment_now();
    /// These are told at the next beat, since much may change before it.
    std::atomic<bool> has_news_for_jury_ = false;
    Repository::Subscription subscription_;
    std::jthread publisher_;
};

}  // namespace grader::web
