#include "jobs/local_workers.hpp"

#include <fmt/core.h>

#include "base/base.hpp"
#include "base/log.hpp"

namespace grader {

LocalWorkers::LocalWorkers(JobQueue& queue, Shelf& shelf, const Tools& tools,
                           const std::vector<const Recipe*>& languages)
    : queue_(queue), shelf_(shelf), tools_(tools), report_(report_on("This machine", tools.executor)) {
    for (const Recipe* recipe : languages) report_.toolchains[recipe->code] = {};
    for (unsigned number = 1; number <= tools.executor.jobs(); ++number)
        threads_.emplace_back(
            [this, number](const std::stop_token& stop) { work(fmt::format("slot {}", number), stop); });
}

WorkforceStatus LocalWorkers::status() const {
    WorkforceStatus status{{report_}};
    status.workers.front().busy = busy_;
    return status;
}

void LocalWorkers::run(Assigned& assigned, const std::stop_token& stop) {
    const std::stop_callback pass_on(stop, [&] { assigned.interruption.request_stop(); });
    JudgingTask task;
    Judgement judgement;
    try {
        task = assigned.job.load();
        judgement =
            carry_out(task, shelf_.get(task.package).problem, tools_, assigned.interruption.get_token());
    } catch (const std::exception& fault) {
        judgement.message = fault.what();
    }
    assigned.job.finish(task, judgement, stop);
}

void LocalWorkers::work(const std::string& name, const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        std::optional<JobQueue::Ticket> ticket;
        try {
            ticket = queue_.take(name, stop);
            ++busy_;
            const std::shared_ptr<void> until_done(nullptr, [this](void* /*nothing*/) { --busy_; });
            run(**ticket, stop);
            queue_.finish(*ticket);
        } catch (const Cancelled&) {
            if (ticket) queue_.put_back(*ticket);
        } catch (const std::exception& fault) {
            log::warning(std::string("a result could not be kept, and is judged again: ") + fault.what());
            sleep_unless_stopped(std::chrono::seconds(2), stop);
            if (ticket) queue_.put_back(*ticket);
        }
    }
}

}  // namespace grader
