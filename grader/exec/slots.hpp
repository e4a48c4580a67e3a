#pragma once

#include <condition_variable>
#include <list>
#include <mutex>
#include <vector>

#include "sandbox/sandbox.hpp"

namespace grader {

/// A fixed number of sandboxes, handed out in the order of asking.
class Slots {
public:
    /// What else may be running meanwhile.
    enum class Company { any, none };

    Slots(Host& host, unsigned count);

    unsigned count() const { return count_; }
    RunOutcome run(const RunRequest& request, Company company, const std::stop_token& stop);

private:
    Sandbox acquire(Company company, const std::stop_token& stop);
    void release(Sandbox sandbox);

    unsigned count_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::vector<Sandbox> free_;
    std::list<Company> waiting_;
    bool someone_is_alone_ = false;
};

}  // namespace grader
