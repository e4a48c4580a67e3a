#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

#include "base/units.hpp"

namespace grader::server::http {

/// A thread pool for requests that take too long for the server's own threads. Clients take turns, so a
/// client that floods the pool delays only its own requests.
class FairThreadPool {
public:
    /// A task must not throw.
    using Task = std::function<void(const std::stop_token&)>;

    FairThreadPool(unsigned threads, std::size_t max_tasks_per_client);

    /// Queues the task, or returns false if the pool or this client has too much waiting already. `size` is
    /// the memory that the task holds.
    [[nodiscard]] bool add(const std::string& client, Bytes size, Task task);

private:
    void work(const std::stop_token& stop);

    std::size_t max_tasks_per_client_;
    std::mutex mutex_;
    std::condition_variable_any added_;
    std::map<std::string, std::deque<std::pair<Bytes, Task>>> waiting_;
    std::deque<std::string> turns_;
    Bytes waiting_size_ = 0;
    std::vector<std::jthread> threads_;
};

}  // namespace grader::server::http
