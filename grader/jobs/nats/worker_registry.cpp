#include "jobs/nats/worker_registry.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace grader::jobs::nats {

bool WorkerRegistry::note(const Report& report) {
    const std::lock_guard lock(mutex_);
    std::erase_if(members_, [](const auto& entry) { return entry.second.is_gone(); });
    const auto known = members_.extract(report.id);
    if (report.is_last || report.protocol == 0) return false;
    members_[report.id] = {report, std::chrono::steady_clock::now()};
    return !known || known.mapped().report.worker.is_draining != report.worker.is_draining;
}

std::map<std::string, WorkerReport> WorkerRegistry::present() const {
    const std::lock_guard lock(mutex_);
    std::map<std::string, WorkerReport> workers;
    for (const auto& [id, member] : members_) {
        if (!member.is_gone() && member.report.protocol == protocol_version)
            workers[id] = member.report.worker;
    }
    return workers;
}

WorkerPoolStatus WorkerRegistry::status() const {
    WorkerPoolStatus status;
    for (auto& [id, worker] : present()) status.workers.push_back(std::move(worker));
    std::ranges::stable_sort(status.workers, natural_less, &WorkerReport::name);
    if (status.workers.empty())
        status.outage = R"(No worker is there, so nothing is judged. Start one with "grader worker".)";
    status.warnings = differences_between(status.workers);
    const std::lock_guard lock(mutex_);
    for (const auto& [id, member] : members_) {
        if (member.is_gone() || member.report.protocol == protocol_version) continue;
        status.warnings.push_back(fmt::format("{} gets no jobs, since its grader {} does not work with {}.",
                                              member.report.worker.name, member.report.worker.grader_version,
                                              GRADER_VERSION));
    }
    return status;
}

}  // namespace grader::jobs::nats
