#include <fmt/core.h>

#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/log.hpp"
#include "cli/class_setup.hpp"
#include "cli/commands/commands.hpp"
#include "cli/contest_setup.hpp"
#include "cli/interrupts.hpp"
#include "cli/language_checks.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/queue_setup.hpp"
#include "contest/actions/control.hpp"
#include "server/server.hpp"
#include "site/site_folder.hpp"

namespace grader::cli {
namespace {

struct ServeOptions : OutputOptions {
    ContestLocation contest;
    std::string listen;
    std::string certificate;
    std::string key;
    std::string metrics;
    server::ProxyOptions proxy;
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

struct Served {
    std::string summary;
    /// These are the first fields of the JSON.
    json::object fields;
};

Served what_is_served(const server::Server& server) {
    const contest::ReadView read_view = server.root().repository.read();
    const std::string name = printable_line(read_view->settings.name);
    const std::string problems = count_of(read_view->problems.size(), "problem");
    if (server.site() == nullptr)
        return {fmt::format("{}: {}, {}. {}.", name, problems, count_of(read_view->teams.size(), "team"),
                            stage_in_words(read_view)),
                {{"contest", read_view->settings.id}}};
    Words contests;
    for (const auto& [id, hosted] : server.site()->contests()) contests.push_back(id);
    Words courses;
    for (const site::CourseService* course : server.site()->courses()) courses.push_back(course->part.id);
    return {fmt::format("{}: {}, {}, {} to practise, {}.", name, count_of(courses.size(), "course"),
                        count_of(contests.size(), "contest"), problems,
                        count_of(read_view->accounts.size(), "account")),
            {{"contest", nullptr}, {"contests", json_texts(contests)}, {"courses", json_texts(courses)}}};
}

void announce_start(const server::Server& server, const std::optional<contest::NewLogin>& admin,
                    const std::string& base_path, const ServeOptions& options) {
    const contest::Service& service = server.root();
    Served served = what_is_served(server);
    std::vector<std::string> urls = server.http().urls();
    for (std::string& url : urls) url.insert(url.size() - 1, base_path);
    const std::optional<std::string> metrics = server.monitor().url();
    if (options.json) {
        served.fields.insert(
            {{"urls", json::array(urls.begin(), urls.end())},
             {"state", json_text(service.state_folder.native())},
             {"metrics", metrics ? json::value(*metrics) : nullptr},
             {"admin", admin ? json::value{{"username", admin->username}, {"password", admin->password}}
                             : json::value()}});
        return print(json_document(served.fields));
    }
    std::string text = served.summary + "\n\n";
    for (const std::string& url : urls)
        text += fmt::format("  {:<8}{}\n", &url == &urls.front() ? "Open" : "or", url);
    if (admin) {
        text +=
            fmt::format("  Admin   username {}, one-time password {}\n", admin->username, admin->password);
    }
    if (metrics) text += fmt::format("  Metrics {}metrics\n", *metrics);
    if (!options.queue.url.empty()) text += "  Judging is left to the workers on the queue\n";
    text += fmt::format("  State   {}\n\n", printable_line(service.state_folder.native()));
    if (server.http().is_loopback() && options.proxy.address.empty()) {
        text +=
            fmt::format("Only this machine can reach it. To open it to the room, add --listen 0.0.0.0:{}\n",
                        server.http().port());
    }
    print(text + "Ctrl-C stops it, and the same command goes on from there.\n");
}

/// Serving a site's course or contest by itself would start a second history of it.
void refuse_part_of_site(const fs::path& folder) {
    const fs::path own = normal_path(folder);
    const fs::path top = own.parent_path().parent_path();
    if (site::kind_of_folder(top) == site::FolderKind::site &&
        fs::exists(top / "state" / own.parent_path().filename() / own.filename()))
        throw InputError(folder, "has its history in the site " + top.native(), "serve that site");
}

Status serve_command(const ServeOptions& options) {
    require_isolation(options.runtime);
    // Read the folder first, so that a mistyped path fails before a state folder is created in it.
    const site::SiteLocation location{options.contest.folder, options.contest.state_folder()};
    const site::FolderKind kind = site::kind_of_folder(location.folder);
    if (Diagnostics early; !fs::exists(location.state_folder / contest::database_name)) {
        if (kind == site::FolderKind::contest) contest::read_contest_folder(location.folder, early);
        if (kind != site::FolderKind::contest) site::read_site_settings(location.folder);
        refuse_part_of_site(location.folder);
    }
    const server::ProxyOptions proxy = server::checked_proxy_options(options.proxy);
    Runtime runtime(options.runtime);
    if (!options.key.empty()) runtime.host().hide(options.key);
    const std::unique_ptr<jobs::nats::Broker> broker =
        broker_for(options.queue, "coordinator", runtime.host());
    server::ServerOptions settings{location, http_options(options), proxy, options.metrics};
    if (broker)
        settings.remote.emplace(
            server::RemoteJudging{*broker, name_of_this_machine(), options.queue.deadline()});
    const contest::ImportCallbacks callbacks{
        [&](const contest::ContestFolder& contest) { return working_languages(contest, runtime, options); },
        [] { return std::make_unique<ProgressBar>(); },
        [](const Diagnostics& findings) { print_diagnostics(findings.all()); }};
    const site::TaskPreparation preparation{
        runtime.context(), runtime.stop(),
        [&](const course::Assignment& assignment, Diagnostics& findings) {
            check_requirements(assignment, runtime, findings);
        },
        [&](course::Task& task, Diagnostics& findings, const TaskVisitor& visit) {
            prepare_task(task, {}, runtime, findings, visit);
        }};
    server::Server server(std::move(settings), callbacks, preparation);
    announce_start(server, server.start(runtime.stop()), proxy.base_path, options);
    Interrupts::allow_draining();
    sleep_until_stopped(runtime.stop());
    // A signal is the normal way to stop a server, so it must not change the exit status.
    Interrupts::forget();
    return Status::done;
}

}  // namespace

void declare_serve(const Subcommand& program) {
    const auto [command, options] =
        program.add("serve", "Host a contest, a course, or a site with many of them", serve_command);
    command.one("FOLDER", options.contest.folder,
                "The folder that holds contest.yaml, course.yaml or site.yaml");
    command.value("--state", "DIR", options.contest.state,
                  "Where all that happens is kept; the default is FOLDER/state");
    command.value("--listen", "HOST:PORT", options.listen,
                  "The default is 127.0.0.1:8080; 0.0.0.0 opens it to the network");
    command.value("--tls-certificate", "FILE", options.certificate,
                  "Serve HTTPS with this certificate chain, as PEM");
    command.value("--tls-key", "FILE", options.key, "The certificate's private key, as PEM");
    command.value("--base-path", "PATH", options.proxy.base_path, "Serve under this path, such as /grader");
    command.value("--proxy", "ADDRESS", options.proxy.address,
                  "Believe the X-Forwarded headers from this IP address");
    command.value("--login-header", "NAME", options.proxy.login_header,
                  "Take the username from this header of that proxy");
    add_coordinator_flags(command, options.queue);
    add_metrics_flag(command, options.metrics);
    add_runtime_flags(command, options.runtime);
}

}  // namespace grader::cli
