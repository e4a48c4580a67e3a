// Who takes jobs from a queue, and how they differ.
#pragma once

#include <map>
#include <set>

#include "runner/exec/exec.hpp"
#include "runner/language/recipe.hpp"

namespace grader::jobs {

struct ToolchainReport {
    std::string version{};
    /// The digest of its recipe, which has the flags.
    std::string recipe{};
    /// Changes when the tool or one of its libraries does. It differs between machines that are set up alike.
    std::string installation{};
};

struct WorkerReport {
    std::string name{};
    std::string grader_version = GRADER_VERSION;
    unsigned slots = 0;
    unsigned busy = 0;
    /// "namespaces, cgroup2"
    std::string sandbox{};
    /// The CPU time of a fixed piece of work; zero where there is nothing to compare it with.
    Duration test_time{};
    /// By the codes of the languages that passed their self-test.
    std::map<std::string, ToolchainReport> toolchains{};
    /// It finishes what it has, and takes no more.
    bool is_draining = false;

    bool can_do(const std::set<std::string>& languages) const;
};

/// With no toolchains yet, and no time.
WorkerReport report_on(std::string name, const runner::Executor& executor);
/// Takes a third of a second or so.
Duration measure_test_time();

struct WorkerPoolStatus {
    std::vector<WorkerReport> workers{};
    /// Why nothing can be judged now; empty if it can.
    std::string outage{};
    /// Sentences on how the workers differ.
    Words warnings{};
    /// The sets of languages that jobs wait for, since no worker has them together.
    std::vector<Words> unmet_needs{};
    /// Those that came late, or twice.
    std::size_t ignored_results = 0;
};

/// Safe to use from many threads.
class WorkerPool {
public:
    virtual ~WorkerPool() = default;

    virtual WorkerPoolStatus status() const = 0;
};

/// A worker that is slower than the fastest by more than this is warned of.
inline constexpr double tolerated_slowness = 1.2;

/// As sentences.
Words differences_between(const std::vector<WorkerReport>& workers);

/// It changes whenever something does that the jury is shown.
std::string outline_of(const WorkerPoolStatus& status);

}  // namespace grader::jobs
