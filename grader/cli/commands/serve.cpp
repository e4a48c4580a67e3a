#include <fmt/core.h>

#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/log.hpp"
#include "cli/commands/commands.hpp"
#include "cli/contest_setup.hpp"
#include "cli/interrupts.hpp"
#include "cli/language_checks.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/queue_setup.hpp"
#include "contest/actions/control.hpp"
#include "server/server.hpp"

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

server::http::ServerOptions http_options(const ServeOptions& options) {
    if (options.certificate.empty() != options.key.empty())
        throw InputError("--tls-certificate", "and --tls-key go together", "give both, or neither");
    const server::http::Address usual{"127.0.0.1", default_port};
    return {options.listen.empty() ? usual : server::http::parse_address(options.listen, usual),
            options.certificate, options.key};
}

std::vector<const runner::Recipe*> working_languages(const contest::ContestFolder& contest, Runtime& runtime,
                                                     const ServeOptions& options) {
    // Remote workers may have languages that this machine lacks, so the languages that contest.yaml lists are
    // not tested here.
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

std::string stage_in_words(const contest::ReadView& read_view) {
    const contest::Schedule& schedule = read_view->schedule;
    switch (schedule.phase(read_view.now)) {
        case contest::Phase::before:
            return schedule.start ? "It starts at " + contest::shown_time(read_view.state, *schedule.start)
                                  : "An admin starts it, on the Admin page";
        case contest::Phase::paused: return "It is paused";
        case contest::Phase::running:
            return "It runs until " +
                   contest::shown_time(read_view.state, checked_value(schedule.moment_of(schedule.duration)));
        case contest::Phase::ended: break;
    }
    return "It has ended";
}

void announce_start(const server::Server& server, const std::vector<contest::NewLogin>& admins,
                    const ServeOptions& options) {
    const contest::Service& service = server.contests().front();
    const contest::ReadView read_view = service.repository.read();
    const contest::NewLogin* admin = admins.empty() ? nullptr : &admins.front();
    const std::vector<std::string> urls = server.http().urls();
    const std::optional<std::string> metrics = server.monitor().url();
    if (options.json) {
        return print(json_document(
            {{"contest", read_view->settings.id},
             {"urls", json::array(urls.begin(), urls.end())},
             {"state", json_text(service.state_folder.native())},
             {"metrics", metrics ? json::value(*metrics) : nullptr},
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
    if (metrics) text += fmt::format("  Metrics {}metrics\n", *metrics);
    if (!options.queue.url.empty()) text += "  Judging is left to the workers on the queue\n";
    text += fmt::format("  State   {}\n\n", printable_line(service.state_folder.native()));
    if (server.http().is_loopback()) {
        text +=
            fmt::format("Only this machine can reach it. To open it to the room, add --listen 0.0.0.0:{}\n",
                        server.http().port());
    }
    print(text + "Ctrl-C stops it, and the same command goes on from there.\n");
}

Status serve_command(const ServeOptions& options) {
    require_isolation(options.runtime);
    // Read the folder first, so that a mistyped path fails before a state folder is created in it.
    if (Diagnostics early; !fs::exists(options.contest.state_folder() / contest::database_name))
        contest::read_contest_folder(options.contest.folder, early);
    Runtime runtime(options.runtime);
    if (!options.key.empty()) runtime.host().hide(options.key);
    const std::unique_ptr<jobs::nats::Broker> broker =
        broker_for(options.queue, "coordinator", runtime.host());
    server::ServerOptions settings{
        {{options.contest.folder, options.contest.state_folder()}}, http_options(options), options.metrics};
    if (broker)
        settings.remote.emplace(
            server::RemoteJudging{*broker, name_of_this_machine(), options.queue.deadline()});
    server::Server server(std::move(settings), runtime.context());
    const contest::ImportCallbacks callbacks{
        [&](const contest::ContestFolder& contest) { return working_languages(contest, runtime, options); },
        [] { return std::make_unique<ProgressBar>(); },
        [](const Diagnostics& findings) { print_diagnostics(findings.all()); }};
    announce_start(server, server.start(callbacks, runtime.stop()), options);
    Interrupts::allow_draining();
    sleep_until_stopped(runtime.stop());
    // A signal is the normal way to stop a server, so it must not change the exit status.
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
