// Waking a process on another core takes several times as long as giving way to one on the same. So those who
// only ever wait for each other keep to one: the two sides of a dialogue and their relay, or the thread that
// orders short runs and the init that starts them.
#pragma once

#include <sched.h>

#include <optional>

namespace grader::runner {

class SharedCore {
public:
    /// Takes one that nobody else in this grader has, if there is any.
    SharedCore();
    SharedCore(const SharedCore&) = delete;
    SharedCore& operator=(const SharedCore&) = delete;
    /// In the thread that made it.
    ~SharedCore();

    std::optional<unsigned> number() const { return number_; }
    /// Threads and processes that the caller starts from now on would stay there for good.
    void move_this_thread_there() const;

private:
    cpu_set_t allowed_;
    std::optional<unsigned> number_;
};

}  // namespace grader::runner
