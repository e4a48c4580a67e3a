#pragma once

#include <sys/types.h>

#include <filesystem>

#include "base/fd.hpp"

namespace grader::runner {

/// Moves the grader into a new systemd scope with a delegated cgroup, for the rest of its life.
class SystemdScope {
public:
    /// Whether a grader in this v2 cgroup should leave it. It stays in a service, which systemd could no
    /// longer stop as a whole, and in a scope that someone has given a memory or CPU limit.
    static bool may_leave(const std::filesystem::path& cgroup);

    /// Throws, with the reason, if systemd makes no scope.
    SystemdScope();
    SystemdScope(const SystemdScope&) = delete;
    SystemdScope& operator=(const SystemdScope&) = delete;
    ~SystemdScope();

private:
    void end_placeholder();

    /// An idle helper stays behind in the login session. Otherwise the session would end at logout, and
    /// systemd would stop the user's scopes with a server that was started by nohup.
    pid_t placeholder_ = 0;
    Fd placeholder_channel_;
};

}  // namespace grader::runner
