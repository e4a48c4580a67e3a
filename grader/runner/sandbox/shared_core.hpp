// This file pins threads and processes that only ever wait for each other to one core, because waking a
// process on another core takes several times as long. It serves a submission, its interactor and the relay
// between them. It also serves a thread that requests short runs and the init that starts them.
#pragma once

#include <sched.h>

#include <optional>

namespace grader::runner {

class SharedCore {
public:
    /// Reserves a core that no other SharedCore of this process has, if there is one.
    SharedCore();
    SharedCore(const SharedCore&) = delete;
    SharedCore& operator=(const SharedCore&) = delete;
    /// The destructor must run in the thread that made the object, because it restores that thread's CPU
    /// affinity.
    ~SharedCore();

    std::optional<unsigned> number() const { return number_; }
    /// Pins the calling thread to the core. A thread or process that the caller starts afterwards inherits
    /// the pinning for good, so start those first.
    void move_this_thread_there() const;

private:
    cpu_set_t allowed_;
    std::optional<unsigned> number_;
};

}  // namespace grader::runner
