#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>
#include <thread>

#include "base/base.hpp"
#include "base/units.hpp"

namespace grader::authoring {

class Stopwatch {
public:
    Duration elapsed() const {
        return std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - start_);
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Calls `work` with a stop source that is triggered when `time` is up, and that `work` may also trigger
/// itself. Returns whether the work ran to its end. Cancelled is thrown only if `stop` was requested.
template <class Work>
bool within(Duration time, const std::stop_token& stop, Work work) {
    std::stop_source source;
    const std::stop_callback pass_on(stop, [&] { source.request_stop(); });
    const std::jthread timer([&](const std::stop_token& finished) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_for(lock, finished, time, [] { return false; });
        source.request_stop();
    });
    try {
        work(source);
        return true;
    } catch (const Cancelled&) {
        throw_if_cancelled(stop);
        return false;
    }
}

}  // namespace grader::authoring
