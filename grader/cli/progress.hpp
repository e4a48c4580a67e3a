#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "judge/judge.hpp"

namespace grader::cli {

/// This observer draws a bar on standard error, if that is a terminal and the work takes long enough to
/// notice. The bar is erased at the end.
class ProgressBar : public judge::Observer {
public:
    ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() override = default;

    void expect(std::size_t steps) override;
    void working_on(const std::string& what) override;
    void advance(std::size_t steps) override;

private:
    void keep_drawing(const std::stop_token& stop);
    std::string line() const;

    std::mutex mutex_;
    std::size_t total_ = 0;
    std::size_t done_ = 0;
    std::string activity_;
    std::jthread painter_;
};

}  // namespace grader::cli
