#include "jobs/nats/problem_cache.hpp"

namespace grader::fleet {

Stock::Entry& Stock::entry_of(const std::string& package) {
    const std::lock_guard lock(mutex_);
    return entries_[package];
}

std::shared_ptr<const Problem> Stock::get(const std::string& package, const Shelf::Source& source) {
    Entry& entry = entry_of(package);
    const std::lock_guard lock(entry.mutex);
    if (!entry.problem)
        entry.problem = std::make_shared<const Problem>(Shelf(folder_, source).get(package).problem);
    return entry.problem;
}

void Stock::forget(const std::string& package) {
    Entry& entry = entry_of(package);
    const std::lock_guard lock(entry.mutex);
    entry.problem.reset();
}

}  // namespace grader::fleet
