#include "contest/contest_queue.hpp"

namespace grader::contest {

void ContestQueue::add(jobs::Job job) {
    job.id += scope_;
    job.owner.insert(0, owner_prefix());
    queue_.add(std::move(job));
}

void ContestQueue::withdraw(jobs::Priority priority) {
    queue_.withdraw([priority, prefix = owner_prefix()](const jobs::Job& job) {
        return job.priority == priority && job.owner.starts_with(prefix);
    });
}

jobs::QueueStatus ContestQueue::status() const {
    const std::string prefix = owner_prefix();
    jobs::QueueStatus status = queue_.status();
    std::erase_if(status.entries,
                  [&](const jobs::QueueStatus::Entry& entry) { return !entry.owner.starts_with(prefix); });
    for (jobs::QueueStatus::Entry& entry : status.entries) entry.owner.erase(0, prefix.size());
    return status;
}

}  // namespace grader::contest
