#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/log.hpp"
#include "cli/commands/commands.hpp"
#include "cli/contest_setup.hpp"
#include "cli/language_checks.hpp"
#include "cli/output.hpp"
#include "cli/queue_setup.hpp"
#include "server/metrics.hpp"

namespace grader::cli {
namespace {

struct WorkerOptions : OutputOptions {
    std::string name;
    std::string languages;
    std::string metrics;
    QueueOptions queue;
    RuntimeOptions runtime;
};

std::vector<const runner::Recipe*> recipes_to_offer(const WorkerOptions& options,
                                                    const runner::Languages& languages) {
    std::set<std::string> codes;
    for (const std::string& code : split_words(replace_all(options.languages, ",", " ")))
        codes.insert(languages.detect({"--languages", {}, code}));
    std::vector<const runner::Recipe*> recipes;
    for (const runner::Recipe& recipe : languages.recipes()) {
        if (codes.empty() || codes.contains(recipe.code)) recipes.push_back(&recipe);
    }
    return recipes;
}

jobs::WorkerReport examine_this_machine(const WorkerOptions& options, Runtime& runtime) {
    jobs::WorkerReport report = jobs::report_on(options.name.empty() ? name_of_this_machine() : options.name,
                                                runtime.context().executor);
    for (const LanguageCheck& check :
         check_languages(recipes_to_offer(options, runtime.context().languages), runtime)) {
        if (const std::optional<runner::Toolchain>& toolchain = check.status->toolchain) {
            report.toolchains[check.recipe->code] = {toolchain->version(),
                                                     Digest::of(check.recipe->settings.dump()).hex()};
        } else if (check.is_broken() || !options.languages.empty()) {
            log::warning(fmt::format(
                R"({} is {} here, so this worker takes no jobs in it; "grader doctor" says what to do)",
                check.recipe->name, check.state()));
        }
    }
    if (report.toolchains.empty()) throw std::runtime_error(R"(no language works here; run "grader doctor")");
    report.test_time = jobs::measure_test_time();
    return report;
}

void announce_worker(const jobs::WorkerReport& report, const server::Monitor& monitor,
                     const WorkerOptions& options) {
    const std::optional<std::string> metrics = monitor.url();
    json::object versions;
    Table table("ll");
    for (const auto& [code, toolchain] : report.toolchains) {
        versions[code] = json_text(toolchain.version);
        table.add({{code}, {toolchain.version}});
    }
    if (options.json) {
        return print(json_document({{"name", json_text(report.name)},
                                    {"slots", report.slots},
                                    {"sandbox", report.sandbox},
                                    {"speed_test", to_seconds(report.test_time)},
                                    {"languages", std::move(versions)},
                                    {"metrics", metrics ? json::value(*metrics) : nullptr}}));
    }
    print(
        fmt::format("{} takes {} at a time. Sandbox: {}. Speed test: {}.\n\n{}\n{}Ctrl-C or SIGTERM lets it "
                    "finish its jobs, and then stops it.\n",
                    printable_line(report.name), count_of(report.slots, "job"), report.sandbox,
                    format_time(report.test_time), table.render(output_style(), "  "),
                    metrics ? "Its metrics are at " + *metrics + "metrics\n" : ""));
}

Status worker_command(const WorkerOptions& options) {
    require_isolation(options.runtime);
    Runtime runtime(options.runtime);
    server::Monitor monitor(options.metrics);
    const std::unique_ptr<jobs::nats::Broker> broker = broker_for(options.queue, "worker", runtime.host());
    if (!broker) throw InputError("--queue", "is empty", "write it like nats://HOST:4222");
    jobs::nats::Worker worker(*broker, examine_this_machine(options, runtime), runtime.context(),
                              runtime.problem_store_folder());
    const std::shared_ptr<void> monitoring =
        monitor.start([&] { return server::health_of(worker, *broker); });
    announce_worker(worker.report(), monitor, options);
    Interrupts::allow_draining();
    worker.run(runtime.stop());
    Interrupts::forget();
    return Status::done;
}

}  // namespace

void declare_worker(const Subcommand& program) {
    const auto [command, options] =
        program.add("worker", "Judge for the contests and classes on a queue", worker_command);
    command.value("--queue", "URL", options.queue.url, "The NATS server, such as nats://10.0.0.1:4222")
        .required();
    command.value("--name", "NAME", options.name, "What the jury sees; the default is this machine's name");
    command.value("--languages", "CODE,...", options.languages,
                  "Take only these; the default is all that work here");
    add_queue_login_flags(command, options.queue);
    add_metrics_flag(command, options.metrics);
    add_runtime_flags(command, options.runtime);
}

}  // namespace grader::cli
