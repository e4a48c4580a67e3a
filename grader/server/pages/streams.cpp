#include "server/pages/streams.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/json.hpp"
#include "base/log.hpp"
#include "contest/actions/clarifying.hpp"
#include "server/pages/verdicts.hpp"

namespace grader::server::pages {
namespace {

using namespace std::chrono_literals;

constexpr contest::Milliseconds shortest_interval = 150ms;
/// Each open stream adds this much to the interval between updates. With 2,000 streams, the scoreboard is
/// updated about once a second.
constexpr std::chrono::microseconds interval_for_each_stream = 400us;
/// Proxies close a silent stream, so heartbeats keep it open. A page that misses two heartbeats treats the
/// connection as lost.
constexpr contest::Milliseconds between_heartbeats = 10s;

constexpr const char* jury_audience = "jury";

std::string audience_of(const contest::Viewer& viewer) {
    if (viewer.role == contest::Role::team) return "team/" + viewer.team_id;
    return contest::is_jury(viewer) ? jury_audience : std::string(to_string(viewer.role));
}

http::Chunk event_of(std::string_view name, std::string_view line) {
    return http::chunk_of(fmt::format("event: {}\ndata: {}\n\n", name, trim(line)));
}

http::Chunk changed_event(const std::string& text = {}, const std::string& link = {},
                          std::string_view tone = "note") {
    json::object fields;
    if (!text.empty()) fields = {{"text", json_text(text)}, {"link", link}, {"tone", tone}};
    return event_of("changed", json_line(fields));
}

/// Returns the event that tells a team about its own submission.
http::Chunk submission_event(const Mount& mount, const contest::ContestState& state,
                             const contest::ContestSubmission& submission) {
    const contest::Judging& judging = state.judging_of(submission);
    if (!judging.has_result()) return changed_event();
    const ShownVerdict shown = shown_verdict(state, judging, false);
    return changed_event(fmt::format("Submission {}, problem {}: {}", submission.id,
                                     state.problems.at(submission.problem_id).label, shown.words),
                         mount.url(fmt::format("/team/submission/{}", submission.id)), shown.tone);
}

bool concerns_everyone(const contest::Record& record) {
    return std::holds_alternative<contest::Schedule>(record) ||
           std::holds_alternative<contest::ContestSettings>(record) ||
           std::holds_alternative<contest::ContestProblem>(record);
}

}  // namespace

Streams::Streams(contest::Service& service, std::vector<Logins*> logins, const jobs::WorkerPool& worker_pool,
                 Mount mount, LiveScoreboard& public_scoreboard, LiveScoreboard& full_scoreboard)
    : service_(service),
      logins_(std::move(logins)),
      worker_pool_(worker_pool),
      mount_(std::move(mount)),
      public_scoreboard_(public_scoreboard),
      full_scoreboard_(full_scoreboard),
      subscription_(service.repository.listen(
          [this](const contest::Change& change, const contest::ContestState& state) {
              on_change(change, state);
          })),
      publisher_([this](const std::stop_token& stop) { publish(stop); }) {
    for (const Logins* issuer : logins_)
        session_subscriptions_.push_back(issuer->repository().listen(
            [this, issuer](const contest::Change& change, const contest::ContestState& state) {
                if (!change.removed.empty()) close_ended_sessions(*issuer, state);
            }));
    service.trials.listen([this](const std::string& team_id) {
        send_to("team/" + team_id, changed_event());
        has_news_for_jury_ = true;
    });
}

Streams::~Streams() {
    service_.trials.listen({});
}

void Streams::open(http::Reply& reply, const Caller& caller, const Options& options) {
    std::shared_ptr<http::Stream> stream;
    {
        const std::lock_guard lock(mutex_);
        Audience& audience = audiences_[audience_of(caller.viewer)];
        const auto own = std::ranges::count_if(audience.listeners, [&](const Listener& listener) {
            return listener.caller.viewer.id == caller.viewer.id;
        });
        if (std::cmp_greater_equal(
                own, caller.session_id.empty() ? max_streams_of_guests : max_streams_of_an_account))
            throw contest::TooOften("Too many pages are open. Close some.");
        stream = reply.open_stream(
            {200,
             {{"Content-Type", "text/event-stream"},
              {"Cache-Control", "no-store"},
              {"X-Accel-Buffering", "no"}},
             {event_of("hello", std::to_string(current_time().time_since_epoch().count()))}});
        audience.listeners.push_back({stream, caller, options.board});
        if (options.since <= std::max(audience.last_change, last_change_for_everyone_))
            stream->send(changed_event());
    }
    // The session may have ended just before the stream was added to its audience.
    if (caller.issuer != nullptr && !is_logged_in(caller.issuer->repository().read().state, caller))
        return stream->close();
    if (options.board == nullptr) return;
    const LiveScoreboard::Patch patch = options.board->patch_since(options.scoreboard_version);
    if (!patch.changes.empty()) stream->send(event_of("board", patch.changes));
}

void Streams::notify(const std::string& account_id) {
    std::string audience;
    if (const contest::ReadView read_view = service_.repository.read();
        read_view->accounts.contains(account_id))
        audience = audience_of(read_view->accounts.at(account_id));
    if (!audience.empty()) send_to(audience, changed_event());
}

void Streams::send_to(const std::string& audience, const http::Chunk& event) {
    const std::lock_guard lock(mutex_);
    Audience& found = audiences_[audience];
    found.last_change = current_time();
    for (const Listener& listener : found.listeners) listener.stream->send(event);
}

void Streams::send_to_everyone(const http::Chunk& event) {
    const std::lock_guard lock(mutex_);
    last_change_for_everyone_ = current_time();
    for (const auto& [name, audience] : audiences_) {
        for (const Listener& listener : audience.listeners) listener.stream->send(event);
    }
}

void Streams::on_message(const contest::Clarification& message, const contest::ContestState& state) {
    const std::string text = abridged(contest::own_words_of(state, message), 200);
    if (message.is_question()) {
        send_to("team/" + message.from_team_id, changed_event());
        if (!message.is_answered)
            send_to(jury_audience, changed_event("Question: " + text, mount_.url("/jury/clarifications")));
        return;
    }
    if (!contest::may_see({.id = "", .role = contest::Role::team, .team_id = message.to_team_id}, message,
                          state, current_time())) {
        // Teams whose windows have begun may see the message, so every page looks for itself.
        if (state.settings.window > contest::Milliseconds::zero()) send_to_everyone(changed_event());
        return;
    }
    const http::Chunk event = changed_event("From the jury: " + text, mount_.url("/clarifications"));
    message.to_team_id.empty() ? send_to_everyone(event) : send_to("team/" + message.to_team_id, event);
}

void Streams::on_change(const contest::Change& change, const contest::ContestState& state) {
    if (std::ranges::any_of(change.put, concerns_everyone)) send_to_everyone(changed_event());
    if (!change.audit.empty()) has_news_for_jury_ = true;
    std::set<contest::Id> submissions;
    for (const contest::Record& record : change.put) {
        if (!std::holds_alternative<contest::Session>(record)) has_news_for_jury_ = true;
        const auto* judging = std::get_if<contest::Judging>(&record);
        if (judging != nullptr && state.submissions.at(judging->submission_id).judging_id == judging->id)
            submissions.insert(judging->submission_id);
        if (const auto* message = std::get_if<contest::Clarification>(&record)) on_message(*message, state);
        if (const auto* started = std::get_if<contest::Participation>(&record))
            send_to("team/" + started->id, changed_event());
        if (const auto* team = std::get_if<contest::Team>(&record))
            send_to("team/" + team->id, changed_event());
    }
    for (const contest::Id id : submissions) {
        const contest::ContestSubmission& submission = state.submissions.at(id);
        // If a rejudge only confirms the verdict, the team's page is updated without a message.
        const std::vector<const contest::Judging*>& all = state.judgings_of(id);
        const bool is_confirmed =
            all.size() > 1 && std::ranges::all_of(all, [&](const contest::Judging* one) {
                return shown_verdict(state, *one, false).words ==
                       shown_verdict(state, *all.front(), false).words;
            });
        send_to("team/" + submission.team_id,
                is_confirmed ? changed_event() : submission_event(mount_, state, submission));
    }
    const auto is_balloon = [](const contest::Record& record) {
        return std::holds_alternative<contest::Balloon>(record);
    };
    if (std::ranges::any_of(change.put, is_balloon) || std::ranges::any_of(change.removed, is_balloon)) {
        send_to("staff", changed_event());
        has_news_for_jury_ = true;
    }
}

void Streams::close_ended_sessions(const Logins& logins, const contest::ContestState& accounts) {
    const std::lock_guard lock(mutex_);
    for (const auto& [name, audience] : audiences_) {
        for (const auto& [stream, caller, board] : audience.listeners) {
            if (caller.issuer == &logins && !is_logged_in(accounts, caller)) stream->close();
        }
    }
}

bool Streams::publish_scoreboard(LiveScoreboard& board, std::int64_t& version) {
    const LiveScoreboard::Patch patch = board.patch_since(version);
    version = patch.version;
    if (patch.changes.empty()) return false;
    const http::Chunk event = event_of("board", patch.changes);
    const std::lock_guard lock(mutex_);
    for (const auto& [name, audience] : audiences_) {
        for (const Listener& listener : audience.listeners) {
            if (listener.board == &board) listener.stream->send(event);
        }
    }
    return true;
}

std::size_t Streams::drop_closed() {
    const std::lock_guard lock(mutex_);
    std::size_t open = 0;
    for (auto& [name, audience] : audiences_) {
        std::erase_if(audience.listeners,
                      [](const Listener& listener) { return !listener.stream->is_open(); });
        open += audience.listeners.size();
    }
    return open;
}

void Streams::publish(const std::stop_token& stop) {
    const auto stage_now = [&] {
        const contest::ReadView read_view = service_.repository.read();
        return std::pair(read_view->schedule.phase(read_view.now),
                         read_view->schedule.is_frozen(read_view.now));
    };
    auto stage = stage_now();
    std::int64_t public_version = public_scoreboard_.patch_since(0).version;
    std::int64_t full_version = full_scoreboard_.patch_since(0).version;
    std::string workers;
    auto last_heartbeat = std::chrono::steady_clock::now();
    while (sleep_unless_stopped(shortest_interval + interval_for_each_stream * drop_closed(), stop)) {
        if (const auto now = stage_now(); std::exchange(stage, now) != now) send_to_everyone(changed_event());
        try {
            if (publish_scoreboard(public_scoreboard_, public_version)) send_to("staff", changed_event());
            publish_scoreboard(full_scoreboard_, full_version);
        } catch (const std::exception& fault) {
            // Submitting and judging must go on even if the scoreboard fails.
            log::warning(std::string("the live scoreboard cannot be updated: ") + fault.what());
        }
        if (const std::string now = jobs::outline_of(worker_pool_.status());
            std::exchange(workers, now) != now)
            has_news_for_jury_ = true;
        if (service_.package_reviews.take_news()) has_news_for_jury_ = true;
        if (service_.test_solutions.take_news()) has_news_for_jury_ = true;
        if (has_news_for_jury_.exchange(false)) send_to(jury_audience, changed_event());
        if (std::chrono::steady_clock::now() - last_heartbeat < between_heartbeats) continue;
        last_heartbeat = std::chrono::steady_clock::now();
        send_heartbeat();
    }
}

void Streams::send_heartbeat() {
    for (const Logins* issuer : logins_) close_ended_sessions(*issuer, issuer->repository().read().state);
    const http::Chunk heartbeat =
        event_of("hello", std::to_string(current_time().time_since_epoch().count()));
    const std::lock_guard lock(mutex_);
    for (const auto& [name, audience] : audiences_) {
        for (const Listener& listener : audience.listeners) listener.stream->send(heartbeat);
    }
}

}  // namespace grader::server::pages
