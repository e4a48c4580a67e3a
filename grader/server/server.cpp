#include "server/server.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/display.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "contest/actions/judging.hpp"
#include "jobs/local_workers.hpp"
#include "jobs/nats/coordinator.hpp"
#include "server/metrics.hpp"

namespace grader::server {
namespace {

/// The segments of a prefix are limited to the characters of an id, so a prefix never needs escaping.
bool is_valid_prefix(const std::string& prefix) {
    return prefix.empty() || (prefix.starts_with('/') && !prefix.ends_with('/') &&
                              std::ranges::all_of(split(prefix.substr(1), '/'), contest::is_contest_id));
}

void warn_of_locked_accounts(const contest::ReadView& read_view) {
    const auto locked =
        static_cast<std::size_t>(std::ranges::count_if(read_view->accounts, [&](const auto& entry) {
            return !read_view->credentials.contains(entry.first);
        }));
    if (locked > 0)
        log::warning(fmt::format(R"(there is no password for {}; "grader contest accounts" makes them)",
                                 count_of(locked, "account")));
}

}  // namespace

Server::Server(ServerOptions options, const judge::JudgeContext& context)
    : options_(std::move(options)),
      context_(context),
      problem_store_(options_.contests.at(0).state_folder / contest::problem_store_name),
      services_(open_contests()),
      http_(options_.http),
      monitor_(options_.metrics_address) {}

std::list<contest::Service> Server::open_contests() {
    std::list<contest::Service> services;
    std::set<std::string> prefixes;
    for (const HostedContestOptions& one : options_.contests) {
        const std::string& prefix = one.mount.prefix;
        if (!is_valid_prefix(prefix) || !prefixes.insert(prefix).second)
            throw InputError(one.folder, "cannot be served under the path " + in_quotes(prefix),
                             "give each contest a path of its own, such as /contests/spring");
        services.emplace_back(one.folder, one.state_folder, context_, problem_store_,
                              contest::ContestQueue(queue_, prefix));
    }
    return services;
}

std::unique_ptr<jobs::WorkerPool> Server::start_workers() {
    if (options_.remote) {
        const std::string identity = fmt::format("{} {} {}", options_.remote->machine_name,
                                                 try_read(AT_FDCWD, "/etc/machine-id").value_or(""),
                                                 fs::canonical(services_.front().state_folder).native());
        return std::make_unique<jobs::nats::Coordinator>(
            options_.remote->broker, queue_, problem_store_, context_.languages,
            jobs::nats::CoordinatorOptions{identity, options_.remote->deadline});
    }
    std::vector<const runner::Recipe*> languages;
    for (const contest::Service& service : services_)
        std::ranges::copy(service.languages.offered, std::back_inserter(languages));
    return std::make_unique<jobs::LocalWorkers>(queue_, problem_store_, context_, languages);
}

std::vector<contest::NewLogin> Server::start(const contest::ImportCallbacks& callbacks,
                                             const std::stop_token& stop) {
    struct Imported {
        contest::Service& service;
        Mount mount;
        Logins& logins;
        std::optional<Timestamp> last_beat;
    };
    std::vector<Imported> imported;
    std::vector<contest::NewLogin> admins;
    std::set<std::string> ids;
    for (contest::Service& service : services_) {
        const HostedContestOptions& options = options_.contests[imported.size()];
        const std::optional<Timestamp> earlier_start = service.repository.read()->schedule.start;
        contest::import_folder(service, callbacks, stop);
        // Session cookies are named after the contest's id, so the ids must differ.
        if (!ids.insert(service.repository.read()->settings.id).second)
            throw InputError(service.folder, "has the same id as another contest",
                             "change the id in contest.yaml");
        if (!options.accounts_from) {
            warn_of_locked_accounts(service.repository.read());
            if (const auto admin = logins_.emplace_back(service.repository).ensure_an_admin())
                admins.push_back(*admin);
        }
        contest::enqueue_unfinished(service);
        // If the folder has given the contest a new start time, the time since the last heartbeat is not an
        // outage.
        const bool goes_on = service.repository.read()->schedule.start == earlier_start;
        imported.push_back(
            {service, options.mount,
             options.accounts_from ? imported.at(*options.accounts_from).logins : logins_.back(),
             goes_on ? service.store.last_heartbeat() : std::nullopt});
    }
    worker_pool_ = start_workers();
    for (const Imported& one : imported)
        hosted_.emplace_back(one.service, one.mount, one.logins, *worker_pool_, downloads_, one.last_beat);
    monitoring_ =
        monitor_.start([this] { return health_of(services_, queue_.status(), worker_pool_->status()); });
    http_.start(dispatcher_.emplace(hosted_).handler());
    return admins;
}

}  // namespace grader::server
