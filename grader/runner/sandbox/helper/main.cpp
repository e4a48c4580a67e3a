// This file is the entry point of grader-sandbox, the helper that runs untrusted programs one at a time. It
// is small, static and single-threaded. docs/sandbox.md lists the guarantees that it gives.
//
// Four kinds of process take part:
//
//   grader ── socket ── helper ── init ── the program and its children
//
// grader is trusted. It sends the messages of ../protocol.hpp, with files as descriptors, and never opens a
// path that a program could write to.
//
// The helper lives for many runs, and does the costly work once (box.cpp):
//
//   1. It leaves root for a user id of its own, if it was root (identity.cpp).
//   2. It builds a read-only root file system in new user, mount, network and uts namespaces
//      (namespaces.cpp). Where those are denied, it prepares Landlock rules instead (landlock.cpp).
//   3. It loads a seccomp allowlist, which every later process inherits (seccomp.cpp).
//
// Init is a child of the helper, and is pid 1 of new pid, mount and ipc namespaces where there are
// namespaces. It shares the helper's memory and descriptors while the helper sleeps, so starting it copies
// nothing and works like a function call (child.hpp). For each run, init does this:
//
//   1. It makes the scratch space, and copies the program's files into it (workspace.cpp).
//   2. It starts the program (launcher.cpp). Before execve(), that process applies Landlock and a second
//      seccomp filter to itself, joins the run's cgroup (cgroup.cpp), and sets its resource limits.
//   3. It checks time, memory and output every 10 ms, from outside the cgroup (watcher.cpp). Without a
//      cgroup, it also traces the run (tracer.cpp).
//   4. It answers the system calls that a filter cannot judge (supervisor.cpp). Under Landlock, those
//      include every call that takes a path (file_calls.cpp, file_view.cpp).
//   5. It kills every process of the run, packs the files that grader asked for, and replies.
//
// Init then exits, and the helper starts a new init. Only after a run that left no trace may an init take
// another run of the same program (reuse.cpp).
//
// The program is not trusted, and neither is anything that it can change: its memory, its files and its name
// in /proc. It has the same user id as init, so the helper is not dumpable and blocks all signals.

#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "runner/sandbox/helper/box.hpp"
#include "runner/sandbox/helper/child.hpp"

namespace grader::runner::helper {
namespace {

constexpr int channel = STDIN_FILENO;

void reply_with_fault(const std::exception& error) {
    protocol::send(channel, wire::encode(protocol::ResultMessage{error.what(), {}}));
}

void lift_soft_limit(__rlimit_resource resource) {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    limit.rlim_cur = limit.rlim_max;
    ::setrlimit(resource, &limit);
}

void detach_from_grader() {
    // Boost.Process passes on every descriptor that lacks CLOEXEC.
    const std::vector<std::string> inherited =
        list_folder(open_or_throw(AT_FDCWD, "/proc/self/fd", O_PATH).get());
    for (const std::string& name : inherited) {
        if (const int fd = std::stoi(name); fd > STDERR_FILENO) ::close(fd);
    }
    if (::fcntl(STDERR_FILENO, F_GETFD) < 0) ::dup2(STDOUT_FILENO, STDERR_FILENO);
    // A new session keeps Ctrl-C from reaching the helper. grader gets the signal, and cancels its runs.
    ::setsid();
    sigset_t all;
    ::sigfillset(&all);
    ::sigprocmask(SIG_SETMASK, &all, nullptr);
    for (int signal = 1; signal < NSIG; ++signal) ::signal(signal, SIG_DFL);
    // A soft limit from the user's shell is not meant for the programs that are judged.
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA, RLIMIT_CPU, RLIMIT_FSIZE, RLIMIT_NOFILE})
        lift_soft_limit(resource);
    // If the machine runs out of memory, this makes the kernel kill a run and spare the user's own programs.
    try_write(AT_FDCWD, "/proc/self/oom_score_adj", "1000");
}

std::optional<protocol::Message> next_request() {
    std::optional<protocol::Message> message;
    do {
        message = protocol::receive(channel);
    } while (message && message->bytes == protocol::cancel);
    return message;
}

/// This function is the whole life of one init. Returns whether the helper should start another. A request
/// that needs a new init is left in `waiting`.
bool serve_requests(Box& box, std::optional<protocol::Message>& waiting) {
    try {
        box.prepare();
        do {
            if (!waiting) waiting = next_request();
            if (!waiting) return false;
            const auto request = wire::decode<protocol::RunMessage>(waiting->bytes);
            if (!box.can_take(request)) return true;
            const RunResult result = box.run(request, waiting->fds, channel);
            if (!protocol::send(channel, wire::encode(protocol::ResultMessage{"", result}))) return false;
            waiting.reset();
        } while (box.make_ready_again());
        return true;
    } catch (const std::exception& error) {
        reply_with_fault(error);
        return false;
    }
}

void serve(Box& box) {
    const ChildStack stack(1 * MiB);
    std::optional<protocol::Message> waiting;
    for (bool go_on = true; go_on;) {
        go_on = false;
        call_in_child(stack, CLONE_FILES | box.init_namespaces(), [&] {
            go_on = serve_requests(box, waiting);
            box.clean_up();
        });
        // Init may still be taking its namespaces down, which the next run need not wait for.
        while (::waitpid(-1, nullptr, WNOHANG) > 0) {
        }
    }
    box.kill_leftovers();
}

int run_helper() {
    try {
        detach_from_grader();
        std::optional<protocol::Message> message = protocol::receive(channel);
        if (!message) return 0;
        Box box(wire::decode<protocol::Setup>(message->bytes), std::move(message->fds));
        protocol::send(channel, wire::encode(protocol::ResultMessage{}));
        serve(box);
        return 0;
    } catch (const std::exception& error) {
        reply_with_fault(error);
        return 1;
    }
}

}  // namespace
}  // namespace grader::runner::helper

int main() {
    try {
        if (::isatty(STDIN_FILENO) == 0) return grader::runner::helper::run_helper();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "grader-sandbox: %s\n", error.what());
    }
    std::fputs("grader-sandbox is started by grader; to run a program in the sandbox, use: grader exec\n",
               stderr);
    return 2;
}
