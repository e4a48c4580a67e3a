#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/display.hpp"
#include "server/pages/handlers.hpp"

namespace grader::server::pages {
namespace {

constexpr std::size_t max_shown_jobs = 100;

json::array worker_values(const contest::ContestLanguages& languages,
                          const std::vector<jobs::WorkerReport>& workers) {
    json::array rows;
    json::array last_toolchains;
    for (const jobs::WorkerReport& worker : workers) {
        json::array toolchains;
        for (const auto& [code, toolchain] : worker.toolchains)
            toolchains.push_back(
                {{"language", languages.name_of(code)}, {"version", printable_line(toolchain.version)}});
        const bool is_as_above = std::exchange(last_toolchains, toolchains) == toolchains;
        rows.push_back({{"name", printable_line(worker.name)},
                        {"busy", worker.busy},
                        {"slots", worker.slots},
                        {"is_draining", worker.is_draining},
                        {"speed", worker.test_time > Duration() ? format_time(worker.test_time) : "–"},
                        {"sandbox", worker.sandbox},
                        {"is_as_above", is_as_above},
                        {"toolchains", std::move(toolchains)}});
    }
    return rows;
}

json::array warning_values(const contest::ContestLanguages& languages,
                           const jobs::WorkerPoolStatus& worker_pool) {
    json::array warnings;
    if (!worker_pool.outage.empty()) warnings.emplace_back(worker_pool.outage);
    Words missing;
    for (const runner::Recipe* recipe : languages.offered) {
        const auto has_it = [&](const jobs::WorkerReport& worker) { return worker.can_do({recipe->code}); };
        if (std::ranges::none_of(worker_pool.workers, has_it)) missing.push_back(recipe->name);
    }
    if (!missing.empty() && worker_pool.outage.empty())
        warnings.emplace_back("No worker has " + join(missing, ", ") + ", so such submissions wait.");
    for (Words needs : worker_pool.unmet_needs) {
        for (std::string& code : needs) code = languages.name_of(code);
        if (needs.size() == 1 && std::ranges::count(missing, needs.front()) > 0) continue;
        warnings.emplace_back("Jobs wait for a worker that has " + join(needs, " and ") +
                              ". A problem's checker needs its language too.");
    }
    for (const std::string& warning : worker_pool.warnings) warnings.emplace_back(printable_line(warning));
    return warnings;
}

}  // namespace

HandlerResult queue_page(RequestContext& context) {
    constexpr std::array kinds = {"live", "trial run or practice", "hand-in", "rejudge"};
    const jobs::QueueStatus status = context.service.queue.status();
    const jobs::WorkerPoolStatus worker_pool = context.hosted.worker_pool.status();
    const contest::ReadView read_view = context.repository.read();
    json::array rows;
    for (const jobs::QueueStatus::Entry& entry :
         std::span(status.entries).first(std::min(status.entries.size(), max_shown_jobs))) {
        const contest::Team* team = read_view->teams.get(entry.owner);
        rows.push_back({{"name", entry.name},
                        {"kind", kinds.at(static_cast<std::size_t>(entry.priority))},
                        {"team", team != nullptr ? team->name : entry.owner},
                        {"worker", printable_line(entry.worker)},
                        {"seconds", entry.running_for.count()}});
    }
    return View{"queue",
                "Judging queue",
                {{"live", status.waiting[0]},
                 {"trials", status.waiting[1]},
                 {"hand_ins", status.waiting[2] > 0 ? json::value(status.waiting[2]) : json::value()},
                 {"rejudges", status.waiting[3]},
                 {"finished", status.finished},
                 {"warnings", warning_values(context.service.languages, worker_pool)},
                 {"workers", worker_values(context.service.languages, worker_pool.workers)},
                 {"has_rows", !rows.empty()},
                 {"rows", std::move(rows)}}};
}

}  // namespace grader::server::pages
