#include "jobs/batch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <utility>

#include "base/base.hpp"
#include "base/log.hpp"
#include "base/parallel.hpp"
#include "jobs/nats/messages.hpp"

namespace grader::jobs {
namespace {

constexpr std::chrono::milliseconds between_looks_at_workers(500);

/// A job and its caller share this, because either may end first.
struct PendingJudgement {
    std::mutex mutex;
    std::condition_variable_any arrived;
    std::optional<problem::Judgement> judgement;

    void set(const problem::Judgement& result) {
        const std::lock_guard lock(mutex);
        judgement = result;
        arrived.notify_all();
    }

    std::optional<problem::Judgement> wait_briefly(const std::stop_token& stop) {
        std::unique_lock lock(mutex);
        arrived.wait_for(lock, stop, between_looks_at_workers, [&] { return judgement.has_value(); });
        return std::move(judgement);
    }
};

}  // namespace

Digest Batch::add_problem(const problem::Problem& problem) {
    return Digest::of(problem_ids_[&problem] = pool_.share(problem, stop_));
}

std::optional<JudgingTask> Batch::task_for(const problem::Problem& problem,
                                           const runner::Submission& submission,
                                           const judge::Policy& policy) const {
    JudgingTask task{.package = problem_ids_.at(&problem), .submission = submission, .policy = policy};
    try {
        task.submission.language = judge::language_of(problem, submission, context_.languages);
    } catch (const InputError&) {
        return std::nullopt;
    }
    return task;
}

const WorkerPoolStatus& Batch::recent_status() {
    const Clock::time_point now = Clock::now();
    if (now < next_look_) return status_;
    next_look_ = now + between_looks_at_workers;
    status_ = pool_.status();
    warnings_.insert(status_.warnings.begin(), status_.warnings.end());
    // At the start, the workers may simply not have reported yet.
    if (now - start_ > 2 * nats::heartbeat_interval &&
        std::exchange(logged_outage_, status_.outage) != status_.outage && !status_.outage.empty())
        log::warning(status_.outage);
    return status_;
}

bool Batch::await_worker(const std::set<std::string>& languages) {
    for (;; sleep_unless_stopped(between_looks_at_workers, stop_)) {
        throw_if_cancelled(stop_);
        const std::lock_guard lock(mutex_);
        const WorkerPoolStatus& status = recent_status();
        const bool has_worker = std::ranges::any_of(
            status.workers, [&](const WorkerReport& worker) { return worker.can_do(languages); });
        const Clock::time_point now = Clock::now();
        if (has_worker || !status.outage.empty()) {
            lacking_since_.erase(languages);
            if (has_worker) return true;
        } else if (now - lacking_since_.emplace(languages, now).first->second > nats::longest_silence) {
            return false;
        }
    }
}

std::optional<Digest> Batch::fingerprint(const problem::Problem& problem,
                                         const runner::Submission& submission) {
    const std::optional<JudgingTask> task = task_for(problem, submission, {});
    if (!task) return std::nullopt;
    const std::set<std::string> languages = languages_needed(*task, problem, context_.languages);
    return await_worker(languages) ? pool_.fingerprint(task->submission, languages, stop_) : std::nullopt;
}

problem::Judgement Batch::judge(const problem::Problem& problem, const runner::Submission& submission,
                                const judge::Policy& policy) {
    const std::optional<JudgingTask> task = task_for(problem, submission, policy);
    // Without a language nothing is run, and the judgement only says why.
    if (!task)
        return execute({.package = "", .submission = submission, .policy = policy}, problem, context_, stop_);
    const std::set<std::string> languages = languages_needed(*task, problem, context_.languages);
    const auto pending = std::make_shared<PendingJudgement>();
    const std::string id = fmt::format("program-{}", ++last_job_);
    queue_.add({id, id, Priority::live, "", task->submission.language, [loaded = *task] { return loaded; },
                [pending](const JudgingTask& /*task*/, const problem::Judgement& judgement,
                          const std::stop_token& /*stop*/) { pending->set(judgement); }});
    do {
        if (std::optional<problem::Judgement> judgement = pending->wait_briefly(stop_))
            return std::move(*judgement);
    } while (await_worker(languages));
    queue_.withdraw([&](const Job& job) { return job.id == id; });
    return {.language = task->submission.language,
            .language_missing = true,
            .message = fmt::format("no worker has {}; install it on one, and start that worker again",
                                   join(Words(languages.begin(), languages.end()), " and "))};
}

Words Batch::warnings() const {
    const std::lock_guard lock(mutex_);
    return {warnings_.begin(), warnings_.end()};
}

}  // namespace grader::jobs
