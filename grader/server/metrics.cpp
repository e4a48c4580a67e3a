#include "server/metrics.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace grader::server {
namespace {

Metric metric(const char* name, const char* help, auto value, std::string labels = {}) {
    return {name, help, static_cast<double>(value), std::move(labels)};
}

}  // namespace

HealthReport health_of(const std::vector<HostedContest*>& contests, const jobs::QueueStatus& queue,
                       const jobs::WorkerPoolStatus& worker_pool) {
    unsigned slots = 0;
    unsigned busy = 0;
    for (const jobs::WorkerReport& worker : worker_pool.workers) {
        slots += worker.slots;
        busy += worker.busy;
    }
    std::size_t submissions = 0;
    std::ptrdiff_t judge_errors = 0;
    std::string fault = worker_pool.outage;
    for (const HostedContest* hosted : contests) {
        const contest::Service& service = hosted->service;
        if (service.repository.is_failing()) fault = "The contest's database cannot be written.";
        const contest::ReadView read_view = service.repository.read();
        submissions += read_view->submissions.size();
        judge_errors += std::ranges::count_if(read_view->submissions, [&](const auto& entry) {
            const contest::Judging& judging = read_view->judging_of(entry.second);
            return judging.outcome && !judging.has_result();
        });
    }
    HealthReport health{
        fault,
        {metric("submissions", "Submissions that the contest has.", submissions),
         metric("judge_errors", "Submissions that stand with a judge error.", judge_errors),
         metric("jobs_finished_total", "Jobs that have got their result.", queue.finished),
         metric("results_ignored_total", "Results that came late or twice.", worker_pool.ignored_results),
         metric("workers", "Machines that judge.", worker_pool.workers.size()),
         metric("slots", "Jobs that they can do at once.", slots),
         metric("slots_busy", "Jobs that they are doing.", busy),
         metric("worker_differences", "Ways in which they differ.", worker_pool.warnings.size())}};
    constexpr std::array priorities = {"live", "trial", "hand_in", "rejudge"};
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

}  // namespace grader::server
