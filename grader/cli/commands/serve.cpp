#include <fmt/core.h>

#include "base/display.hpp"
#include "base/log.hpp"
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

constexpr std::uint16_t default_port = 8080;

server::http::ServerOptions http_options(const Options& options) {
    if (options.certificate.empty() != options.key.empty())
        throw InputError("--tls-certificate", "and --tls-key go together", "give both, or neither");
    const server::http::Address usual{"127.0.0.1", default_port};
    return {options.listen.empty() ? usual : server::http::parse_address(options.listen, usual),
            options.certificate, options.key};
}

std::vector<const runner::Recipe*> working_languages(const contest::ContestFolder& contest, Runtime& runtime,
                                                     const Options& options) {
    // Remote workers may have languages that this machine lacks.
    if (!options.queue.empty() && !contest.settings.languages.empty())
        return allowed_recipes(contest, runtime.tools().languages);
    std::vector<const runner::Recipe*> working;
    for (const LanguageCheck& check :
         check_languages(allowed_recipes(contest, runtime.tools().languages), runtime, options)) {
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

void announce_start(const server::Server& server, const std::vector<contest::NewLogin>& admins,
                    const Options& options) {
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
    if (!options.queue.empty()) text += "  Judging is left to the workers on the queue\n";
    text += fmt::format("  State   {}\n\n", printable_line(service.state_folder.native()));
    if (server.http().is_loopback()) {
        text +=
            fmt::format("Only this machine can reach it. To open it to the room, add --listen 0.0.0.0:{}\n",
                        server.http().port());
    }
    print(text + "Ctrl-C stops it, and the same command goes on from there.\n");
}

}  // namespace

Status serve_command(const Options& options) {
    require_isolation(options);
    // Read the folder first, so that a mistyped path fails before a state folder is created in it.
    if (Diagnostics early; !fs::exists(state_folder_of(options) / contest::database_name))
        contest::read_contest_folder(options.contest, early);
    Runtime runtime(options);
    if (!options.key.empty()) runtime.host().hide(options.key);
    const std::unique_ptr<jobs::nats::Broker> broker = broker_for(options, "coordinator", runtime.host());
    server::ServerOptions settings{
        {{options.contest, state_folder_of(options)}}, http_options(options), options.metrics};
    if (broker)
        settings.remote.emplace(
            server::RemoteJudging{*broker, name_of_this_machine(), queue_deadline(options)});
    server::Server server(std::move(settings), runtime.tools());
    const contest::ImportCallbacks callbacks{
        [&](const contest::ContestFolder& contest) { return working_languages(contest, runtime, options); },
        [&] { return std::make_unique<ProgressBar>(options); },
        [&](const Diagnostics& findings) { print_diagnostics(findings.all(), options); }};
    announce_start(server, server.start(callbacks, runtime.stop()), options);
    Interrupts::allow_draining();
    sleep_until_stopped(runtime.stop());
    // A signal is the normal way to stop a server, so it must not change the exit status.
    Interrupts::forget();
    return Status::done;
}

}  // namespace grader::cli
