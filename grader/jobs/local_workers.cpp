#include "jobs/local_workers.hpp"

#include <fmt/core.h>

#include "base/base.hpp"
#include "base/log.hpp"
#include "judge/fingerprint.hpp"

namespace grader::jobs {

LocalWorkers::LocalWorkers(JobQueue& queue, ProblemStore& problem_store, const judge::JudgeContext& context,
                           const std::vector<const runner::Recipe*>& languages)
    : queue_(queue),
      problem_store_(problem_store),
      context_(context),
      report_(report_on("This machine", context.executor)) {
    for (const runner::Recipe* recipe : languages) report_.toolchains[recipe->code] = {};
    for (unsigned number = 1; number <= context.executor.jobs(); ++number)
        threads_.emplace_back(
            [this, number](const std::stop_token& stop) { work(fmt::format("slot {}", number), stop); });
}

WorkerPoolStatus LocalWorkers::status() const {
    WorkerPoolStatus status{{report_}};
    status.workers.front().busy = busy_;
    return status;
}

std::string LocalWorkers::share(const problem::Problem& problem, const std::stop_token& stop) {
    std::string id = judge::fingerprint_of(problem, context_, stop).hex();
    problem_store_.keep_in_memory(id, {.problem = problem});
    return id;
}

std::optional<Digest> LocalWorkers::fingerprint(const runner::Submission& submission,
                                                const std::set<std::string>& /*languages*/,
                                                const std::stop_token& stop) const {
    // The problem's id already covers the toolchains of the problem's own programs.
    return judge::fingerprint_of(submission, context_, stop);
}

unsigned LocalWorkers::capacity() const {
    // With two jobs for each slot, one can run while the caller reads or writes the other's files.
    return 2 * report_.slots;
}

void LocalWorkers::run(Assigned& assigned, const std::stop_token& stop) {
    const std::stop_callback pass_on(stop, [&] { assigned.interruption.request_stop(); });
    JudgingTask task;
    problem::Judgement judgement;
    try {
        task = assigned.job.load();
        judgement = execute(task, problem_store_.get(task.package).problem, context_,
                            assigned.interruption.get_token());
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

}  // namespace grader::jobs
