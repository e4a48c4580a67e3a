#include "server/http/fair_thread_pool.hpp"

namespace grader::http {
namespace {

constexpr Bytes most_waiting_in_a_lane = 128 * MiB;
/// What any request holds, beside its body.
constexpr Bytes size_of_a_task = 4 * KiB;

}  // namespace

Lane::Lane(unsigned threads, std::size_t most_of_a_client) : most_of_a_client_(most_of_a_client) {
    while (threads_.size() < threads)
        threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

bool Lane::add(const std::string& client, Bytes size, Task task) {
    const std::lock_guard lock(mutex_);
    size += size_of_a_task;
    if (!turns_.empty() && waiting_size_ + size > most_waiting_in_a_lane) return false;
    auto& tasks = waiting_[client];
    Bytes own_size = size;
    for (const auto& [held, waiting] : tasks) own_size += held;
    if (tasks.size() >= most_of_a_client_ || (!tasks.empty() && own_size > most_waiting_in_a_lane / 2))
        return false;
    if (tasks.empty()) turns_.push_back(client);
    tasks.emplace_back(size, std::move(task));
    waiting_size_ += size;
    added_.notify_one();
    return true;
}

void Lane::work(const std::stop_token& stop) {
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

}  // namespace grader::http
