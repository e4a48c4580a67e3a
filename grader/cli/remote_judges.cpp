#include "cli/remote_judges.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>

#include "base/log.hpp"
#include "cli/queue_setup.hpp"
#include "jobs/nats/messages.hpp"

namespace grader {
namespace {

/// Workers answer a new coordinator at once. One that has not by now is heard with its next report.
constexpr std::chrono::milliseconds roll_call(50);
constexpr std::chrono::milliseconds between_looks_at_workers(500);

}  // namespace

RemoteJudges::RemoteJudges(const fleet::Broker& broker, Runtime& runtime, const Options& options)
    : tools_(runtime.tools()),
      stop_(runtime.stop()),
      local_(tools_, stop_),
      problem_store_(runtime.shelf_folder()),
      coordinator_(broker, queue_, problem_store_, tools_.languages, {"", queue_deadline(options)}) {
    sleep_unless_stopped(roll_call, stop_);
}

Digest RemoteJudges::introduce(const Problem& problem) {
    return Digest::of(packages_[&problem] = problem_store_.put({.problem = problem}));
}

std::optional<JudgingTask> RemoteJudges::task_for(const Problem& problem, const Submission& submission,
                                                  const Policy& policy) const {
    JudgingTask task{.package = packages_.at(&problem), .submission = submission, .policy = policy};
    try {
        task.submission.language = language_of(problem, submission, tools_.languages);
    } catch (const InputError&) {
        return std::nullopt;
    }
    return task;
}

std::shared_ptr<const WorkerPoolStatus> RemoteJudges::recent_status() {
    const std::lock_guard lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (status_ && now - looked_ < between_looks_at_workers) return status_;
    looked_ = now;
    status_ = std::make_shared<const WorkerPoolStatus>(coordinator_.status());
    warnings_.insert(status_->warnings.begin(), status_->warnings.end());
    const std::string& outage = status_->outage;
    if (now - start_ > 2 * fleet::heartbeat_interval && std::exchange(told_outage_, outage) != outage &&
        !outage.empty())
        log::warning(outage);
    return status_;
}

std::shared_ptr<const WorkerPoolStatus> RemoteJudges::await_workers(const std::set<std::string>& languages) {
    for (;; sleep_unless_stopped(between_looks_at_workers, stop_)) {
        throw_if_cancelled(stop_);
        std::shared_ptr<const WorkerPoolStatus> status = recent_status();
        const bool one_suits = std::ranges::any_of(
            status->workers, [&](const WorkerReport& worker) { return worker.can_do(languages); });
        const auto now = std::chrono::steady_clock::now();
        const std::lock_guard lock(mutex_);
        if (one_suits || !status->outage.empty()) {
            lacking_since_.erase(languages);
            if (one_suits) return status;
        } else if (now - lacking_since_.emplace(languages, now).first->second > fleet::longest_silence) {
            return nullptr;
        }
    }
}

std::optional<Digest> RemoteJudges::fingerprint(const Problem& problem, const Submission& submission) {
    std::optional<JudgingTask> task = task_for(problem, submission, {});
    if (!task) return std::nullopt;
    const std::set<std::string> languages = languages_needed(*task, problem, tools_.languages);
    const std::shared_ptr<const WorkerPoolStatus> status = await_workers(languages);
    if (!status) return std::nullopt;
    std::set<Words> setups;
    for (const WorkerReport& worker : status->workers) {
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
    return Digest::of_parts(fleet::encoded(*task), std::vector(setups.begin(), setups.end()));
}

Judgement RemoteJudges::judge(const Problem& problem, const Submission& submission, const Policy& policy) {
    const std::optional<JudgingTask> task = task_for(problem, submission, policy);
    // Nothing will be run, and this says why.
    if (!task) return local_.judge(problem, submission, policy);
    const std::set<std::string> languages = languages_needed(*task, problem, tools_.languages);
    const auto promise = std::make_shared<std::promise<Judgement>>();
    std::future<Judgement> result = promise->get_future();
    const std::string id = fmt::format("program-{}", ++last_job_);
    queue_.add({id, id, Priority::live, "", task->submission.language, [task] { return *task; },
                [promise](const JudgingTask&, const Judgement& judgement, const std::stop_token&) {
                    promise->set_value(judgement);
                }});
    while (result.wait_for(between_looks_at_workers) != std::future_status::ready) {
        if (await_workers(languages)) continue;
        queue_.withdraw([&](const Job& job) { return job.id == id; });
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

}  // namespace grader
