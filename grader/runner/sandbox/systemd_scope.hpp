#pragma once

#include <sys/types.h>

#include <filesystem>

#include "base/fd.hpp"

namespace grader::runner {

/// A SystemdScope moves grader into a new systemd scope with a delegated cgroup, for the rest of grader's
/// life.
class SystemdScope {
public:
    /// Returns whether grader may leave this v2 cgroup. grader never leaves a systemd service's cgroup,
    /// because systemd could not stop the service as a whole otherwise. It also stays in a scope that has a
    /// memory or CPU limit.
    static bool may_leave(const std::filesystem::path& cgroup);

    /// Throws, with the reason, if systemd makes no scope.
    SystemdScope();
    SystemdScope(const SystemdScope&) = delete;
    SystemdScope& operator=(const SystemdScope&) = delete;
    ~SystemdScope();

private:
    void end_placeholder();

    /// An idle helper stays behind in the login session. Otherwise the session would end at logout, and
    /// systemd would stop the user's scopes, including a server that was started with nohup.
    pid_t placeholder_ = 0;
    Fd placeholder_channel_;
};

}  // namespace grader::runner
