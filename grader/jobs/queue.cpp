#include "jobs/queue.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/base.hpp"
#include "base/checked_value.hpp"

namespace grader::jobs {
namespace {

/// A job that was interrupted this often runs to its end. Otherwise a steady stream of submissions could keep
/// a rejudge from ever ending.
constexpr int max_interruptions = 3;

constexpr std::size_t level_of(Priority priority) {
    return static_cast<std::size_t>(priority);
}

}  // namespace

template <class Self>
auto JobQueue::in_turn(Self& queues) {
    std::vector<decltype(&queues.begin()->second)> order;
    for (auto& [owner, queue] : queues) {
        if (!queue.jobs.empty()) order.push_back(&queue);
    }
    std::ranges::sort(order, {}, [](const OwnerQueue* queue) {
        return std::pair(queue->last_served, queue->jobs.front().first);
    });
    return order;
}

void JobQueue::count_waiting(const Job& job) {
    ++waiting_[level_of(job.priority)];
    ++waiting_languages_[job.language];
    added_.notify_one();
    if (listener_) listener_();
}

void JobQueue::uncount_waiting(const Job& job) {
    --waiting_[level_of(job.priority)];
    if (--waiting_languages_[job.language] == 0) waiting_languages_.erase(job.language);
}

void JobQueue::add(Job job) {
    const std::lock_guard lock(mutex_);
    const std::size_t level = level_of(job.priority);
    OwnerQueue& queue = queues_[level][job.owner];
    count_waiting(job);
    queue.jobs.emplace_back(++ticks_, std::move(job));
    if (std::accumulate(waiting_.begin(), waiting_.begin() + level + 1, std::size_t{0}) > idle_workers_)
        interrupt_one_below(queue.jobs.back().second.priority);
}

void JobQueue::interrupt_one_below(Priority priority) {
    Assigned* chosen = nullptr;
    // Among the least urgent jobs, the job that began last has the least work to lose.
    for (Assigned& running : running_) {
        const Job& job = running.job;
        if (job.priority <= priority || job.interruptions >= max_interruptions ||
            running.interruption.stop_requested())
            continue;
        if (chosen == nullptr || job.priority >= chosen->job.priority) chosen = &running;
    }
    if (chosen != nullptr) chosen->interruption.request_stop();
}

void JobQueue::withdraw(const std::function<bool(const Job&)>& is_unwanted) {
    const std::lock_guard lock(mutex_);
    for (OwnerQueues& queues : queues_) {
        for (auto& [owner, queue] : queues) {
            std::erase_if(queue.jobs, [&](const auto& entry) {
                if (!is_unwanted(entry.second)) return false;
                uncount_waiting(entry.second);
                return true;
            });
        }
    }
    for (Assigned& running : running_) {
        if (!is_unwanted(running.job)) continue;
        running.is_withdrawn = true;
        running.interruption.request_stop();
    }
}

std::optional<JobQueue::Ticket> JobQueue::take_next(const std::string& worker,
                                                    const std::function<bool(const Job&)>& suits) {
    for (OwnerQueues& queues : queues_) {
        for (OwnerQueue* queue : in_turn(queues)) {
            const auto next =
                std::ranges::find_if(queue->jobs, [&](const auto& entry) { return suits(entry.second); });
            if (next == queue->jobs.end()) continue;
            uncount_waiting(next->second);
            running_.push_back({std::move(next->second), worker, std::chrono::steady_clock::now()});
            queue->jobs.erase(next);
            queue->last_served = ++ticks_;
            return std::prev(running_.end());
        }
    }
    return std::nullopt;
}

JobQueue::Ticket JobQueue::take(const std::string& worker, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    ++idle_workers_;
    added_.wait(lock, stop, [&] { return !waiting_languages_.empty(); });
    --idle_workers_;
    throw_if_cancelled(stop);
    return checked_value(take_next(worker, [](const Job& /*any*/) { return true; }));
}

std::optional<JobQueue::Ticket> JobQueue::try_take(const std::string& worker,
                                                   const std::function<bool(const Job&)>& suits) {
    const std::lock_guard lock(mutex_);
    return take_next(worker, suits);
}

void JobQueue::set_worker(Ticket ticket, const std::string& worker) {
    const std::lock_guard lock(mutex_);
    if (std::exchange(ticket->worker, worker) != worker) ticket->since = std::chrono::steady_clock::now();
}

void JobQueue::finish(Ticket ticket) {
    const std::lock_guard lock(mutex_);
    running_.erase(ticket);
    ++finished_;
}

void JobQueue::put_back(Ticket ticket) {
    const std::lock_guard lock(mutex_);
    if (!ticket->is_withdrawn) {
        Job& job = ticket->job;
        ++job.interruptions;
        count_waiting(job);
        OwnerQueue& queue = queues_[level_of(job.priority)][job.owner];
        queue.jobs.emplace_front(++ticks_, std::move(job));
    }
    running_.erase(ticket);
}

std::set<std::string> JobQueue::waiting_languages() const {
    const std::lock_guard lock(mutex_);
    std::set<std::string> languages;
    for (const auto& [language, count] : waiting_languages_) languages.insert(language);
    return languages;
}

void JobQueue::listen(std::function<void()> listener) {
    const std::lock_guard lock(mutex_);
    listener_ = std::move(listener);
}

QueueStatus JobQueue::status() const {
    const std::lock_guard lock(mutex_);
    QueueStatus status{waiting_, {}, finished_};
    for (const Assigned& running : running_) {
        status.entries.push_back(
            {running.job.name, running.job.priority, running.job.owner, running.worker,
             std::chrono::floor<std::chrono::seconds>(std::chrono::steady_clock::now() - running.since)});
    }
    for (const OwnerQueues& queues : queues_) {
        for (const OwnerQueue* queue : in_turn(queues)) {
            const Job& job = queue->jobs.front().second;
            status.entries.push_back({job.name, job.priority, job.owner});
        }
    }
    return status;
}

}  // namespace grader::jobs
