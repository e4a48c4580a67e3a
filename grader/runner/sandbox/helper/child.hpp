// This file starts a process that borrows its parent's memory, as vfork() does. That is much cheaper than
// fork().
#pragma once

#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#include <csignal>

#include "base/fd.hpp"

namespace grader::runner::helper {

class ChildStack {
public:
    explicit ChildStack(std::size_t size)
        : size_(size),
          base_(
              ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0)) {
        if (base_ == MAP_FAILED) throw_errno("cannot map a stack");
        checked(::mprotect(base_, static_cast<std::size_t>(::getpagesize()), PROT_NONE),
                "cannot guard a stack");
    }
    ChildStack(const ChildStack&) = delete;
    ChildStack& operator=(const ChildStack&) = delete;
    ~ChildStack() { ::munmap(base_, size_); }

    void* top() const { return static_cast<char*>(base_) + size_; }

private:
    std::size_t size_;
    void* base_;
};

/// Runs `body` in a new process, and returns its id once it has ended or executed a program.
template <class Body>
pid_t call_in_child(const ChildStack& stack, int flags, Body body) {
    const auto start = [](void* argument) {
        (*static_cast<Body*>(argument))();
        return 0;
    };
    return checked(::clone(start, stack.top(), flags | CLONE_VM | CLONE_VFORK | SIGCHLD, &body),
                   "cannot start a process in the sandbox");
}

}  // namespace grader::runner::helper
