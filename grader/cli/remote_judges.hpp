// The judges of `grade --queue`.
#pragma once

#include "cli/runtime.hpp"
#include "course/judges.hpp"
#include "jobs/nats/coordinator.hpp"

namespace grader::cli {

class RemoteJudges : public course::Judges {
public:
    RemoteJudges(const jobs::nats::Broker& broker, Runtime& runtime, const Options& options);

    Digest introduce(const problem::Problem& problem) override;
    std::optional<Digest> fingerprint(const problem::Problem& problem,
                                      const runner::Submission& submission) override;
    problem::Judgement judge(const problem::Problem& problem, const runner::Submission& submission,
                             const judge::Policy& policy) override;
    unsigned capacity() const override;

    /// How the workers differed.
    Words warnings() const;

private:
    /// Nothing if its language cannot be told.
    std::optional<jobs::JudgingTask> task_for(const problem::Problem& problem,
                                              const runner::Submission& submission,
                                              const judge::Policy& policy) const;
    /// Hundreds of threads ask, so they share one answer.
    std::shared_ptr<const jobs::WorkerPoolStatus> recent_status();
    /// Waits while there is no worker at all, and a little for one that has these languages. Null if none
    /// has.
    std::shared_ptr<const jobs::WorkerPoolStatus> await_workers(const std::set<std::string>& languages);

    const judge::JudgeContext& tools_;
    std::stop_token stop_;
    course::LocalJudges local_;
    std::map<const problem::Problem*, std::string> packages_;
    jobs::JobQueue queue_;
    jobs::ProblemStore problem_store_;
    std::atomic<std::uint64_t> last_job_ = 0;

    mutable std::mutex mutex_;
    /// Since when there have been workers, but none for these.
    std::map<std::set<std::string>, std::chrono::steady_clock::time_point> lacking_since_;
    std::shared_ptr<const jobs::WorkerPoolStatus> status_;
    std::chrono::steady_clock::time_point looked_;
    std::set<std::string> warnings_;
    std::string told_outage_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();

    jobs::nats::Coordinator coordinator_;
};

}  // namespace grader::cli
