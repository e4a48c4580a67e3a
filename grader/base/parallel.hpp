// This file has helpers for threads: a parallel loop, sleeps that can be stopped, and values that are
// computed once.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>

namespace grader {

/// Returns the number of processors that this process may use, by its affinity mask and its cgroup's quota.
unsigned available_cores();

/// Calls `work` for each index below `count`. The calls start in order on up to `threads` threads, including
/// the caller's. After a call throws, no more calls start, and the exception of the lowest index is rethrown.
void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work);

/// Sleeps for `time` and returns true, or returns false as soon as a stop is requested.
bool sleep_unless_stopped(std::chrono::nanoseconds time, const std::stop_token& stop);
void sleep_until_stopped(const std::stop_token& stop);

/// OncePerKey computes each key's value once, however many threads ask for it. If the computation throws, the
/// next call for that key tries again.
template <class Key, class Value>
class OncePerKey {
public:
    template <class Compute>
    const Value& get(const Key& key, Compute compute) {
        Entry& entry = [&]() -> Entry& {
            const std::lock_guard lock(mutex_);
            return entries_[key];
        }();
        const std::lock_guard lock(entry.mutex);
        if (!entry.value) entry.value.emplace(compute());
        return *entry.value;
    }

private:
    struct Entry {
        std::mutex mutex;
        std::optional<Value> value;
    };

    std::mutex mutex_;
    std::map<Key, Entry> entries_;
};

}  // namespace grader
