// The judges of `grade --queue`.
#pragma once

#include "cli/runtime.hpp"
#include "course/judges.hpp"
#include "jobs/nats/coordinator.hpp"

namespace grader {

class RemoteJudges : public Judges {
public:
    RemoteJudges(const fleet::Broker& broker, Runtime& runtime, const Options& options);

    Digest introduce(const Problem& problem) override;
    std::optional<Digest> fingerprint(const Problem& problem, const Submission& submission) override;
    Judgement judge(const Problem& problem, const Submission& submission, const Policy& policy) override;
    unsigned capacity() const override;

    /// How the workers differed.
    Words warnings() const;

private:
    /// Nothing if its language cannot be told.
    std::optional<JudgingTask> task_for(const Problem& problem, const Submission& submission,
                                        const Policy& policy) const;
    /// Hundreds of threads ask, so they share one answer.
    std::shared_ptr<const WorkerPoolStatus> recent_status();
    /// Waits while there is no worker at all, and a little for one that has these languages. Null if none
    /// has.
    std::shared_ptr<const WorkerPoolStatus> await_workers(const std::set<std::string>& languages);

    const JudgeContext& tools_;
    std::stop_token stop_;
    LocalJudges local_;
    std::map<const Problem*, std::string> packages_;
    JobQueue queue_;
    ProblemStore problem_store_;
    std::atomic<std::uint64_t> last_job_ = 0;

    mutable std::mutex mutex_;
    /// Since when there have been workers, but none for these.
    std::map<std::set<std::string>, std::chrono::steady_clock::time_point> lacking_since_;
    std::shared_ptr<const WorkerPoolStatus> status_;
    std::chrono::steady_clock::time_point looked_;
    std::set<std::string> warnings_;
    std::string told_outage_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();

    fleet::Coordinator coordinator_;
};

}  // namespace grader
