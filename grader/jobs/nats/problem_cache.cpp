#include "jobs/nats/problem_cache.hpp"

namespace grader::jobs::nats {

ProblemCache::Entry& ProblemCache::entry_of(const std::string& package) {
    const std::lock_guard lock(mutex_);
    return entries_[package];
}

std::shared_ptr<const problem::Problem> ProblemCache::get(const std::string& package,
                                                          const ProblemStore::Source& source) {
    Entry& entry = entry_of(package);
    const std::lock_guard lock(entry.mutex);
    if (!entry.problem)
        entry.problem =
            std::make_shared<const problem::Problem>(ProblemStore(folder_, source).get(package).problem);
    return entry.problem;
}

void ProblemCache::forget(const std::string& package) {
    Entry& entry = entry_of(package);
    const std::lock_guard lock(entry.mutex);
    entry.problem.reset();
}

}  // namespace grader::jobs::nats
