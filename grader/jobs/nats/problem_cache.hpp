// The problems that a worker has fetched. Their files stay on disk, for later runs too.
#pragma once

#include "jobs/problem_store.hpp"

namespace grader::jobs::nats {

/// Safe to use from many threads.
class ProblemCache {
public:
    explicit ProblemCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// Checks every file the first time, and gets what is missing or damaged from `source`.
    std::shared_ptr<const problem::Problem> get(const std::string& package,
                                                const ProblemStore::Source& source);
    /// The next get() checks it again.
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
