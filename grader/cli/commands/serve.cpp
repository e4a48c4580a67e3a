#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/log.hpp"
#include "cli/commands/commands.hpp"
#include "cli/contest_setup.hpp"
#include "cli/interrupts.hpp"
#include "cli/language_checks.hpp"
#include "cli/metrics.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/queue_setup.hpp"
#include "contest/actions/control.hpp"
#include "contest/actions/importing.hpp"
#include "contest/actions/judging.hpp"
#include "contest/actions/outages.hpp"
#include "jobs/local_workers.hpp"
#include "jobs/nats/coordinator.hpp"
#include "server/api/api.hpp"
#include "server/http/server.hpp"
#include "server/pages/pages.hpp"

namespace grader::cli {
namespace {

struct ServeOptions : OutputOptions {
    ContestLocation contest;
    std::string listen;
    std::string certificate;
    std::string key;
    std::string metrics;
    QueueOptions queue;
    RuntimeOptions runtime;
};

constexpr std::uint16_t default_port = 8080;

server::http::ServerOptions server_options(const ServeOptions& options) {
    if (options.certificate.empty() != options.key.empty())
        throw InputError("--tls-certificate", "and --tls-key go together", "give both, or neither");
    const server::http::Address usual{"127.0.0.1", default_port};
    return {options.listen.empty() ? usual : server::http::parse_address(options.listen, usual),
            options.certificate, options.key};
}

std::vector<const runner::Recipe*> working_languages(const contest::ContestFolder& contest, Runtime& runtime,
                                                     const ServeOptions& options) {
    // The workers may have languages that this machine lacks.
    if (!options.queue.url.empty() && !contest.settings.languages.empty())
        return allowed_recipes(contest, runtime.context().languages);
    std::vector<const runner::Recipe*> working;
    for (const LanguageCheck& check :
         check_languages(allowed_recipes(contest, runtime.context().languages), runtime)) {
        if (check.status->toolchain) {
            working.push_back(check.recipe);
        } else if (check.is_broken() || !contest.settings.languages.empty()) {
            log::warning(
                fmt::format(R"({} is {} here, so teams cannot use it; "grader doctor" says what to do)",
                            check.recipe->name, check.state()));
        }
    }
    if (working.empty())
        throw std::runtime_error(R"(none of the contest's languages works here; run "grader doctor")");
    return working;
}

/// A contest that has submissions goes on as it was, whatever has happened to its folder.
void take_in_folder(contest::Service& service, Runtime& runtime, const ServeOptions& options) {
    Diagnostics findings;
    std::optional<contest::ContestFolder> contest;
    findings.attempt([&] { contest = contest::read_contest_folder(options.contest.folder, findings); });
    if (contest) {
        contest::require_same_contest(service, *contest);
        findings.attempt([&] {
            service.languages = working_languages(*contest, runtime, options);
            ProgressBar progress;
            contest::import_folder(service, *contest, progress, findings, runtime.stop());
        });
    }
    if (service.repository.read()->submissions.empty()) findings.throw_if_errors();
    print_diagnostics(findings.all());
    if (!findings.has_errors()) return;
    const contest::ReadView read_view = service.repository.read();
    for (const auto& [id, problem] : read_view->problems) service.problem_store.get(problem.package);
    service.languages = working_languages({.path = options.contest.folder, .settings = read_view->settings},
                                          runtime, options);
    log::warning("nothing that has changed in the folder is used; the contest goes on as it was");
}

std::string stage_in_words(const contest::ReadView& read_view) {
    const contest::Schedule& schedule = read_view->schedule;
    switch (schedule.phase(read_view.now)) {
        case contest::Phase::before:
            return schedule.start ? "It starts at " + contest::shown_moment(read_view.state, *schedule.start)
                                  : "An admin starts it, on the Admin page";
        case contest::Phase::paused: return "It is paused";
        case contest::Phase::running:
            return "It runs until " +
                   contest::shown_moment(read_view.state, schedule.moment_of(schedule.duration).value());
        case contest::Phase::ended: break;
    }
    return "It has ended";
}

void announce_start(const contest::Service& service, const server::http::Server& server,
                    const Monitor& monitor, const std::optional<contest::NewLogin>& admin,
                    const ServeOptions& options) {
    const contest::ReadView read_view = service.repository.read();
    const std::vector<std::string> urls = server.urls();
    if (options.json) {
        return print(json_document(
            {{"contest", read_view->settings.id},
             {"urls", json::array(urls.begin(), urls.end())},
             {"state", json_text(service.state_folder.native())},
             {"metrics", monitor.url() ? json::value(*monitor.url()) : nullptr},
             {"admin", admin ? json::value{{"username", admin->username}, {"password", admin->password}}
                             : json::value()}}));
    }
    std::string text = fmt::format("{}: {}, {}. {}.\n\n", printable_line(read_view->settings.name),
                                   count_of(read_view->problems.size(), "problem"),
                                   count_of(read_view->teams.size(), "team"), stage_in_words(read_view));
    for (const std::string& url : urls)
        text += fmt::format("  {:<8}{}\n", &url == &urls.front() ? "Open" : "or", url);
    if (admin) {
        text +=
            fmt::format("  Admin   username {}, one-time password {}\n", admin->username, admin->password);
    }
    if (monitor.url()) text += fmt::format("  Metrics {}metrics\n", *monitor.url());
    if (!options.queue.url.empty()) text += "  Judging is left to the workers on the queue\n";
    text += fmt::format("  State   {}\n\n", printable_line(service.state_folder.native()));
    if (server.is_loopback()) {
        text +=
            fmt::format("Only this machine can reach it. To open it to the room, add --listen 0.0.0.0:{}\n",
                        server.port());
    }
    print(text + "Ctrl-C stops it, and the same command goes on from there.\n");
}

void warn_of_locked_accounts(const contest::Service& service) {
    const contest::ReadView read_view = service.repository.read();
    const auto locked =
        static_cast<std::size_t>(std::ranges::count_if(read_view->accounts, [&](const auto& entry) {
            return !read_view->credentials.contains(entry.first);
        }));
    if (locked > 0)
        log::warning(fmt::format(R"(there is no password for {}; "grader contest accounts" makes them)",
                                 count_of(locked, "account")));
}

std::unique_ptr<jobs::WorkerPool> worker_pool_for(contest::Service& service, const jobs::nats::Broker* broker,
                                                  const ServeOptions& options) {
    if (broker == nullptr)
        return std::make_unique<jobs::LocalWorkers>(service.queue, service.problem_store, service.tools,
                                                    service.languages);
    const std::string identity =
        fmt::format("{} {} {}", name_of_this_machine(), try_read(AT_FDCWD, "/etc/machine-id").value_or(""),
                    fs::canonical(service.state_folder).native());
    return std::make_unique<jobs::nats::Coordinator>(
        *broker, service.queue, service.problem_store, service.tools.languages,
        jobs::nats::CoordinatorOptions{identity, options.queue.deadline()});
}

Status serve_command(const ServeOptions& options) {
    require_isolation(options.runtime);
    // A mistyped path must not get a state folder.
    if (Diagnostics early; !fs::exists(options.contest.state_folder() / contest::database_name))
        contest::read_contest_folder(options.contest.folder, early);
    Runtime runtime(options.runtime);
    if (!options.key.empty()) runtime.host().hide(options.key);
    const std::unique_ptr<jobs::nats::Broker> broker =
        broker_for(options.queue, "coordinator", runtime.host());
    contest::Service service(options.contest.folder, options.contest.state_folder(), runtime.context());
    // Before the long work, so that a port which is taken is told at once.
    server::http::Server server(server_options(options));
    Monitor monitor(options.metrics);
    const std::optional<contest::Timestamp> earlier_start = service.repository.read()->schedule.start;
    take_in_folder(service, runtime, options);
    warn_of_locked_accounts(service);
    const std::optional<contest::NewLogin> admin = service.logins.ensure_an_admin();
    contest::enqueue_unfinished(service);

    const std::unique_ptr<jobs::WorkerPool> worker_pool = worker_pool_for(service, broker.get(), options);
    service.worker_pool = worker_pool.get();
    // A contest to which the folder has given a new start has lost no time.
    const bool goes_on = service.repository.read()->schedule.start == earlier_start;
    const contest::Heartbeat heartbeat(service, goes_on ? service.store.last_heartbeat() : std::nullopt);
    server::pages::Pages pages(service);
    server::api::ContestApi api(service);
    const std::shared_ptr<void> monitoring = monitor.start([&] { return health_of(service); });
    announce_start(service, server, monitor, admin, options);
    Interrupts::allow_draining();
    server.start(api.handler(pages.handler()));
    sleep_until_stopped(runtime.stop());
    server.stop();
    // This is how a server ends well.
    Interrupts::forget();
    return Status::done;
}

}  // namespace

void declare_serve(const Subcommand& program) {
    const auto [command, options] = program.add("serve", "Host a contest", serve_command);
    add_location_arguments(command, options.contest);
    command.value("--listen", "HOST:PORT", options.listen,
                  "The default is 127.0.0.1:8080; 0.0.0.0 opens it to the network");
    command.value("--tls-certificate", "FILE", options.certificate,
                  "Serve HTTPS with this certificate chain, as PEM");
    command.value("--tls-key", "FILE", options.key, "The certificate's private key, as PEM");
    add_coordinator_flags(command, options.queue);
    add_metrics_flag(command, options.metrics);
    add_runtime_flags(command, options.runtime);
}

}  // namespace grader::cli
