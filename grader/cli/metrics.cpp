#include "cli/metrics.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace grader::cli {
namespace {

Metric metric(const char* name, const char* help, auto value, std::string labels = {}) {
    return {name, help, static_cast<double>(value), std::move(labels)};
}

}  // namespace

HealthReport health_of(const contest::Service& service) {
    const jobs::QueueStatus queue = service.queue.status();
    const jobs::WorkerPoolStatus worker_pool = service.worker_pool->status();
    unsigned slots = 0;
    unsigned busy = 0;
    for (const jobs::WorkerReport& worker : worker_pool.workers) {
        slots += worker.slots;
        busy += worker.busy;
    }
    const contest::ReadView read_view = service.repository.read();
    const auto judge_errors = std::ranges::count_if(read_view->submissions, [&](const auto& entry) {
        const contest::Judging& judging = read_view->judgings.at(entry.second.judging_id);
        return judging.outcome && !judging.has_result();
    });
    HealthReport health{
        service.repository.is_failing() ? "The contest's database cannot be written." : worker_pool.outage,
        {metric("submissions", "Submissions that the contest has.", read_view->submissions.size()),
         metric("judge_errors", "Submissions that stand with a judge error.", judge_errors),
         metric("jobs_finished_total", "Jobs that have got their result.", queue.finished),
         metric("results_ignored_total", "Results that came late or twice.", worker_pool.ignored_results),
         metric("workers", "Machines that judge.", worker_pool.workers.size()),
         metric("slots", "Jobs that they can do at once.", slots),
         metric("slots_busy", "Jobs that they are doing.", busy),
         metric("worker_differences", "Ways in which they differ.", worker_pool.warnings.size())}};
    constexpr std::array priorities = {"live", "trial", "rejudge"};
    for (std::size_t level = 0; level < priorities.size(); ++level)
        health.metrics.push_back(metric("jobs_waiting", "Jobs in the queue.", queue.waiting.at(level),
                                        fmt::format("priority=\"{}\"", priorities.at(level))));
    return health;
}

HealthReport health_of(const jobs::nats::Worker& worker, const jobs::nats::Broker& broker) {
    const jobs::WorkerReport report = worker.report();
    const jobs::nats::WorkerCounts& counts = worker.counts();
    return {
        report.is_draining ? "It finishes its jobs, and takes no more." : broker.outage(),
        {metric("slots", "Jobs that it can do at once.", report.slots),
         metric("slots_busy", "Jobs that it is doing.", report.busy),
         metric("busy_seconds_total", "Time that its slots have spent judging.",
                to_seconds(Duration(counts.busy_time))),
         metric("jobs_finished_total", "Jobs whose result was taken.", counts.judged.load()),
         metric("judge_errors_total", "Jobs that gave a judge error here.", counts.judge_errors.load()),
         metric("jobs_in_vain_total", "Jobs whose result was not taken.", counts.in_vain.load()),
         metric("fetched_bytes_total", "Problem files that it has fetched.", counts.fetched.load()),
         metric("speed_test_seconds", "CPU time of a fixed piece of work.", to_seconds(report.test_time))}};
}

}  // namespace grader::cli
