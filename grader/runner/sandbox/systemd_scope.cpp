#include "runner/sandbox/systemd_scope.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <stdexcept>
#include <thread>

#include "base/cgroup.hpp"
#include "base/digest.hpp"
#include "base/files.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "runner/sandbox/helper_process.hpp"

namespace grader::runner {
namespace {

/// See org.freedesktop.systemd1(5).
bool start_scope(const std::string& name) {
    const std::string call = fmt::format(
        "{} --timeout=5 call org.freedesktop.systemd1 /org/freedesktop/systemd1 "
        "org.freedesktop.systemd1.Manager StartTransientUnit ssa(sv)a(sa(sv)) {} fail "
        "3 PIDs au 1 {} Delegate b true CollectMode s inactive-or-failed 0",
        ::geteuid() == 0 ? "--system" : "--user", name, ::getpid());
    return output_of("/usr/bin/busctl", split_words(call)).has_value();
}

/// Waits until grader is in the scope, because systemd answers as soon as it has queued the job.
bool await_scope(const std::string& name) {
    for (int tries_left = 1000; tries_left > 0; --tries_left) {
        if (own_cgroup_folder("").value_or("").filename() == name) return true;
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return false;
}

}  // namespace

bool SystemdScope::may_leave(const fs::path& cgroup) {
    const auto is_unlimited = [&](const char* file) {
        return try_read(AT_FDCWD, cgroup / file).value_or("max").starts_with("max");
    };
    return cgroup.extension() == ".scope" && is_unlimited("memory.max") && is_unlimited("memory.high") &&
           is_unlimited("cpu.max");
}

SystemdScope::SystemdScope() {
    placeholder_ = spawn_helper(placeholder_channel_);
    const std::string name = fmt::format("grader-{:x}.scope", random_number());
    if (start_scope(name) && await_scope(name)) return;
    end_placeholder();
    throw std::runtime_error("other processes share grader's cgroup, and systemd gives it none of its own");
}

SystemdScope::~SystemdScope() {
    end_placeholder();
}

void SystemdScope::end_placeholder() {
    ::shutdown(placeholder_channel_.get(), SHUT_WR);
    TEMP_FAILURE_RETRY(::waitpid(placeholder_, nullptr, 0));
}

}  // namespace grader::runner
