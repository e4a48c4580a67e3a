#pragma once

#include "contest/actions/outages.hpp"
#include "contest/service.hpp"
#include "jobs/worker_pool.hpp"
#include "server/api/open_feeds.hpp"
#include "server/mount.hpp"
#include "server/pages/downloads.hpp"
#include "server/pages/flash_messages.hpp"
#include "server/pages/repeated_forms.hpp"
#include "server/pages/streams.hpp"

namespace grader::server {

/// What the server keeps for one contest while it answers requests.
struct HostedContest {
    /// `last_beat` is when the contest was last served, if an outage since then should be recorded.
    HostedContest(contest::Service& running, Mount place, Logins& accounts, const jobs::WorkerPool& workers,
                  pages::Downloads& files, std::optional<Timestamp> last_beat)
        : service(running),
          mount(std::move(place)),
          logins(accounts),
          worker_pool(workers),
          downloads(files),
          heartbeat(running.repository, running.store, last_beat) {}

    /// Returns false for a contest that uses the accounts of another contest.
    bool has_own_accounts() const { return &logins.repository() == &service.repository; }

    contest::Service& service;
    std::string id = service.repository.read()->settings.id;
    Mount mount;

    // The server owns these three, and may share them with other contests.
    Logins& logins;
    const jobs::WorkerPool& worker_pool;
    pages::Downloads& downloads;

    contest::Heartbeat heartbeat;
    pages::FlashMessages flash_messages;
    pages::RepeatedForms repeated_forms;
    pages::LiveScoreboard public_scoreboard{service.repository, service.problem_store, mount,
                                            pages::LiveScoreboard::View::everyone};
    pages::LiveScoreboard full_scoreboard{service.repository, service.problem_store, mount,
                                          pages::LiveScoreboard::View::jury};
    pages::Streams streams{service, logins.repository(), worker_pool,
                           mount,   public_scoreboard,   full_scoreboard};
    api::OpenFeeds feeds{logins};
};

}  // namespace grader::server
