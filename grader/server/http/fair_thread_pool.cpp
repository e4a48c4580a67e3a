#include "server/http/fair_thread_pool.hpp"

namespace grader::server::http {
namespace {

constexpr Bytes max_waiting_bytes = 128 * MiB;
/// This is an estimate of the memory that a request holds besides its body.
constexpr Bytes task_overhead = 4 * KiB;

}  // namespace

FairThreadPool::FairThreadPool(unsigned threads, std::size_t max_tasks_per_client)
    : max_tasks_per_client_(max_tasks_per_client) {
    while (threads_.size() < threads)
        threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

bool FairThreadPool::add(const std::string& client, Bytes size, Task task) {
    const std::lock_guard lock(mutex_);
    size += task_overhead;
    if (!turns_.empty() && waiting_size_ + size > max_waiting_bytes) return false;
    auto& tasks = waiting_[client];
    Bytes own_size = size;
    for (const auto& [held, waiting] : tasks) own_size += held;
    if (tasks.size() >= max_tasks_per_client_ || (!tasks.empty() && own_size > max_waiting_bytes / 2))
        return false;
    if (tasks.empty()) turns_.push_back(client);
    tasks.emplace_back(size, std::move(task));
    waiting_size_ += size;
    added_.notify_one();
    return true;
}

void FairThreadPool::work(const std::stop_token& stop) {
    for (;;) {
        std::unique_lock lock(mutex_);
        if (!added_.wait(lock, stop, [&] { return !turns_.empty(); }) || stop.stop_requested()) return;
        const auto tasks = waiting_.find(turns_.front());
        turns_.pop_front();
        const auto [size, task] = std::move(tasks->second.front());
        tasks->second.pop_front();
        waiting_size_ -= size;
        if (tasks->second.empty()) {
            waiting_.erase(tasks);
        } else {
            turns_.push_back(tasks->first);
        }
        lock.unlock();
        task(stop);
    }
}

}  // namespace grader::server::http
