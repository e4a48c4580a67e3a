// This file answers the system calls that a seccomp filter cannot judge by their registers alone.
//
// Both under namespaces and under Landlock, the supervisor gets the calls that are harmless on a program's
// own files and processes and harmful on any other: locks, modes, sockets in a folder, inotify and process
// groups. Under Landlock it also gets every call that takes a path, and on older kernels every call that
// sends a signal.
#pragma once

#include <map>

#include "runner/sandbox/helper/file_calls.hpp"

namespace grader::runner::helper {

class Supervisor {
public:
    Supervisor(int listener, const FileView& view, RunProcesses& run, ScratchUsage& usage,
               const GivenFiles& given)
        : listener_(listener),
          view_(view),
          run_(run),
          usage_(usage),
          given_(given),
          files_(view, run, usage, given) {}

    /// Returns a descriptor that is readable while a call waits, or -1 if the sandbox has no listener.
    int listener() const { return listener_; }
    /// Answers one waiting call.
    void serve();

private:
    void dispatch(const Notification& call);
    void signal(const Notification& call) const;
    void change_group(const Notification& call);
    void lock(const Notification& call) const;
    void bind_or_connect(const Notification& call) const;
    void make_memory_file(const Notification& call);
    void make_inotify(const Notification& call);
    void add_watch(const Notification& call) const;

    int listener_;
    const FileView& view_;
    RunProcesses& run_;
    ScratchUsage& usage_;
    GivenFiles given_;
    FileCalls files_;
    /// These are the inotify instances that the program was given, keyed by the program's descriptor numbers.
    std::map<int, Fd> inotify_;
    unsigned inotify_count_ = 0;
};

}  // namespace grader::runner::helper
