#include "cli/remote_judges.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>

#include "base/log.hpp"
#include "cli/queue_setup.hpp"
#include "jobs/nats/messages.hpp"

namespace grader::cli {
namespace {

/// Workers answer a new coordinator at once. One that has not by now is heard with its next report.
constexpr std::chrono::milliseconds roll_call(50);
constexpr std::chrono::milliseconds between_looks_at_workers(500);

}  // namespace

RemoteJudges::RemoteJudges(const jobs::nats::Broker& broker, Runtime& runtime, const Options& options)
    : tools_(runtime.tools()),
      stop_(runtime.stop()),
      local_(tools_, stop_),
      problem_store_(runtime.shelf_folder()),
      coordinator_(broker, queue_, problem_store_, tools_.languages, {"", queue_deadline(options)}) {
    sleep_unless_stopped(roll_call, stop_);
}

Digest RemoteJudges::introduce(const problem::Problem& problem) {
    return Digest::of(packages_[&problem] = problem_store_.put({.problem = problem}));
}

std::optional<jobs::JudgingTask> RemoteJudges::task_for(const problem::Problem& problem,
                                                        const runner::Submission& submission,
                                                        const judge::Policy& policy) const {
    jobs::JudgingTask task{.package = packages_.at(&problem), .submission = submission, .policy = policy};
    try {
        task.submission.language = judge::language_of(problem, submission, tools_.languages);
    } catch (const InputError&) {
        return std::nullopt;
    }
    return task;
}

std::shared_ptr<const jobs::WorkerPoolStatus> RemoteJudges::recent_status() {
    const std::lock_guard lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (status_ && now - looked_ < between_looks_at_workers) return status_;
    looked_ = now;
    status_ = std::make_shared<const jobs::WorkerPoolStatus>(coordinator_.status());
    warnings_.insert(status_->warnings.begin(), status_->warnings.end());
    const std::string& outage = status_->outage;
    if (now - start_ > 2 * jobs::nats::heartbeat_interval && std::exchange(told_outage_, outage) != outage &&
        !outage.empty())
        log::warning(outage);
    return status_;
}

std::shared_ptr<const jobs::WorkerPoolStatus> RemoteJudges::await_workers(
    const std::set<std::string>& languages) {
    for (;; sleep_unless_stopped(between_looks_at_workers, stop_)) {
        throw_if_cancelled(stop_);
        std::shared_ptr<const jobs::WorkerPoolStatus> status = recent_status();
        const bool one_suits = std::ranges::any_of(
            status->workers, [&](const jobs::WorkerReport& worker) { return worker.can_do(languages); });
        const auto now = std::chrono::steady_clock::now();
        const std::lock_guard lock(mutex_);
        if (one_suits || !status->outage.empty()) {
            lacking_since_.erase(languages);
            if (one_suits) return status;
        } else if (now - lacking_since_.emplace(languages, now).first->second > jobs::nats::longest_silence) {
            return nullptr;
        }
    }
}

std::optional<Digest> RemoteJudges::fingerprint(const problem::Problem& problem,
                                                const runner::Submission& submission) {
    std::optional<jobs::JudgingTask> task = task_for(problem, submission, {});
    if (!task) return std::nullopt;
    const std::set<std::string> languages = jobs::languages_needed(*task, problem, tools_.languages);
    const std::shared_ptr<const jobs::WorkerPoolStatus> status = await_workers(languages);
    if (!status) return std::nullopt;
    std::set<Words> setups;
    for (const jobs::WorkerReport& worker : status->workers) {
        if (!worker.can_do(languages)) continue;
        Words setup = {worker.grader_version, worker.sandbox};
        for (const auto& [code, toolchain] : worker.toolchains) {
            // A Python program that is too slow is judged again under PyPy.
            if (languages.contains(code) || (code == "pypy3" && languages.contains("python3")))
                setup.insert(setup.end(),
                             {code, toolchain.version, toolchain.recipe, toolchain.installation});
        }
        setups.insert(std::move(setup));
    }
    task->submission.name.clear();
    return Digest::of_parts(jobs::nats::encoded(*task), std::vector(setups.begin(), setups.end()));
}

problem::Judgement RemoteJudges::judge(const problem::Problem& problem, const runner::Submission& submission,
                                       const judge::Policy& policy) {
    const std::optional<jobs::JudgingTask> task = task_for(problem, submission, policy);
    // Nothing will be run, and this says why.
    if (!task) return local_.judge(problem, submission, policy);
    const std::set<std::string> languages = jobs::languages_needed(*task, problem, tools_.languages);
    const auto promise = std::make_shared<std::promise<problem::Judgement>>();
    std::future<problem::Judgement> result = promise->get_future();
    const std::string id = fmt::format("program-{}", ++last_job_);
    queue_.add({id, id, jobs::Priority::live, "", task->submission.language, [task] { return *task; },
                [promise](const jobs::JudgingTask&, const problem::Judgement& judgement,
                          const std::stop_token&) { promise->set_value(judgement); }});
    while (result.wait_for(between_looks_at_workers) != std::future_status::ready) {
        if (await_workers(languages)) continue;
        queue_.withdraw([&](const jobs::Job& job) { return job.id == id; });
        return {.language = task->submission.language,
                .language_missing = true,
                .message = fmt::format("no worker has {}; install it on one, and start that worker again",
                                       join(Words(languages.begin(), languages.end()), " and "))};
    }
    return result.get();
}

unsigned RemoteJudges::capacity() const {
    // Workers may join at any time, and a student who waits costs only a thread.
    return 256;
}

Words RemoteJudges::warnings() const {
    const std::lock_guard lock(mutex_);
    return {warnings_.begin(), warnings_.end()};
}

}  // namespace grader::cli
