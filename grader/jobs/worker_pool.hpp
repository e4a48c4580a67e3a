// A worker pool takes the jobs from a queue, either in this process or on other machines.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "jobs/task.hpp"

namespace grader::jobs {

struct ToolchainReport {
    std::string version{};
    /// This is the digest of the language's recipe, which holds the compiler's flags.
    std::string recipe{};
    /// This digest changes when the tool or one of its libraries changes. It differs even between machines
    /// that are set up alike.
    std::string installation{};
};

struct WorkerReport {
    std::string name{};
    std::string grader_version = GRADER_VERSION;
    unsigned slots = 0;
    unsigned busy = 0;
    /// This text names the isolation and the limits, as in "namespaces, cgroup2".
    std::string sandbox{};
    /// This is the result of measure_test_time(). Local workers leave it zero, as there is no other machine
    /// to compare with.
    Duration test_time{};
    /// The keys are the codes of the languages in which the worker takes jobs.
    std::map<std::string, ToolchainReport> toolchains{};
    /// A draining worker finishes the jobs that it has, and takes no more.
    bool is_draining = false;

    bool can_do(const std::set<std::string>& languages) const;
};

/// Returns a report on this machine, in which the caller still has to fill in `toolchains` and `test_time`.
WorkerReport report_on(std::string name, const runner::Executor& executor);
/// Returns the CPU time of a fixed computation, by which workers' speeds are compared. The call takes about a
/// third of a second.
Duration measure_test_time();

struct WorkerPoolStatus {
    std::vector<WorkerReport> workers{};
    /// This sentence says why nothing can be judged now. It is empty while judging works.
    std::string outage{};
    /// These sentences say how the workers differ from each other.
    Words warnings{};
    /// Each entry is a set of languages that a waiting job needs, and that no single worker has.
    std::vector<Words> unmet_needs{};
    /// This counts the results that were ignored because they came late or twice.
    std::size_t ignored_results = 0;
};

/// The pool takes jobs for as long as it lives. Its methods are safe to call from many threads.
class WorkerPool {
public:
    virtual ~WorkerPool() = default;

    virtual WorkerPoolStatus status() const = 0;
    /// Makes a problem available to the workers, and returns its id for JudgingTask::package. The id changes
    /// with everything in the problem that can change a judgement.
    virtual std::string share(const problem::Problem& problem, const std::stop_token& stop) = 0;
    /// Returns a digest of the submission and of the toolchains that would judge it, for use as a judgement's
    /// cache key. `languages` comes from languages_needed(). The result is empty if no worker has those
    /// languages.
    virtual std::optional<Digest> fingerprint(const runner::Submission& submission,
                                              const std::set<std::string>& languages,
                                              const std::stop_token& stop) const = 0;
    /// Returns how many jobs should be in the queue at once, so that no worker is idle.
    virtual unsigned capacity() const = 0;
};

/// The jury is warned of a worker that takes more than this many times as long as the fastest worker.
inline constexpr double tolerated_slowness = 1.2;

/// Returns a sentence for each way in which the workers differ that could change a verdict.
Words differences_between(const std::vector<WorkerReport>& workers);

/// Returns a summary of what the jury's pages show of the status. Comparing two summaries detects a change.
std::string outline_of(const WorkerPoolStatus& status);

}  // namespace grader::jobs
