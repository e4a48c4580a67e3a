#include "base/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <thread>
#include <vector>

#include "base/cgroup.hpp"

namespace grader {

unsigned available_cores() {
    static const std::optional<unsigned> quota = [] {
        std::optional<std::filesystem::path> cgroup = own_cgroup_folder("cpu");
        if (!cgroup) cgroup = own_cgroup_folder("");
        return cgroup ? cpu_quota_of(*cgroup) : std::nullopt;
    }();
    cpu_set_t allowed;
    const unsigned cores = ::sched_getaffinity(0, sizeof allowed, &allowed) == 0
                               ? static_cast<unsigned>(CPU_COUNT(&allowed))
                               : std::max(1U, std::thread::hardware_concurrency());
    return std::min(cores, quota.value_or(cores));
}

void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::size_t failed_index = count;
    std::exception_ptr failure;
    const auto take_work = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                work(index);
            } catch (...) {
                next = count;
                const std::lock_guard lock(mutex);
                if (index < failed_index) {
                    failed_index = index;
                    failure = std::current_exception();
                }
            }
        }
    };
    {
        std::vector<std::jthread> others;
        for (std::size_t i = 1; i < std::min<std::size_t>(threads, count); ++i)
            others.emplace_back(take_work);
        take_work();
    }
    if (failure) std::rethrow_exception(failure);
}

bool sleep_unless_stopped(std::chrono::nanoseconds time, const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    return !std::condition_variable_any().wait_for(lock, stop, time, [&] { return stop.stop_requested(); });
}

void sleep_until_stopped(const std::stop_token& stop) {
    while (sleep_unless_stopped(std::chrono::hours(1), stop)) {
    }
}

}  // namespace grader
