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

class Site;

/// Says where a contest is served.
struct Placement {
    Mount mount{};
    /// This is the mount of the whole server, which differs from the contest's own in a site.
    Mount top{};
    /// The site is null for a lone contest. Its logins are null for the site itself too.
    Site* site = nullptr;
    Logins* site_logins = nullptr;
};

/// What the server keeps for one contest while it answers requests. A site's accounts and archive are hosted
/// as a contest too, which has the site's routes.
struct HostedContest : Placement {
    /// `last_beat` is when the contest was last served, if an outage since then should be recorded.
    HostedContest(contest::Service& running, Placement placement, const jobs::WorkerPool& workers,
                  pages::Downloads& files, std::optional<Timestamp> last_beat)
        : Placement(std::move(placement)),
          service(running),
          worker_pool(workers),
          downloads(files),
          heartbeat(running.repository, running.store, last_beat) {}

    bool is_site() const { return service.folder.place == contest::ContestPlace::site_itself; }

    contest::Service& service;
    std::string id = service.repository.read()->settings.id;
    /// Browsers share cookies between the ports of a host, so the cookie's name must differ between servers.
    Logins logins{
        service.repository,
        "grader-" + (is_site() ? "site-" + Digest::of(service.store.secret()).hex().substr(0, 8) : id)};
    /// These are the contest's own logins, and then the site's.
    std::vector<Logins*> all_logins =
        site_logins != nullptr ? std::vector{&logins, site_logins} : std::vector{&logins};
    // The server owns these two, and shares them with other contests.
    const jobs::WorkerPool& worker_pool;
    pages::Downloads& downloads;

    contest::Heartbeat heartbeat;
    pages::FlashMessages flash_messages;
    pages::RepeatedForms repeated_forms;
    pages::LiveScoreboard public_scoreboard{service.repository, service.problem_store, mount,
                                            pages::LiveScoreboard::View::everyone};
    pages::LiveScoreboard full_scoreboard{service.repository, service.problem_store, mount,
                                          pages::LiveScoreboard::View::jury};
    pages::Streams streams{service, all_logins, worker_pool, mount, public_scoreboard, full_scoreboard};
    api::OpenFeeds feeds;
};

}  // namespace grader::server
