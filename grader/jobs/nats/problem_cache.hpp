// This file keeps the problems that a worker has fetched. Their files stay on disk across restarts of the
// worker.
#pragma once

#include "jobs/problem_store.hpp"

namespace grader::jobs::nats {

/// Many threads may use the cache at once.
class ProblemCache {
public:
    explicit ProblemCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// Returns the problem. The first call checks every file, and fetches from `source` any that is missing
    /// or damaged.
    std::shared_ptr<const problem::Problem> get(const std::string& package,
                                                const ProblemStore::Source& source);
    /// Makes the next get() check the problem's files again.
    void forget(const std::string& package);

private:
    struct Entry {
        std::mutex mutex;
        std::shared_ptr<const problem::Problem> problem;
    };

    Entry& entry_of(const std::string& package);

    std::filesystem::path folder_;
    std::mutex mutex_;
    std::map<std::string, Entry> entries_;
};

}  // namespace grader::jobs::nats
