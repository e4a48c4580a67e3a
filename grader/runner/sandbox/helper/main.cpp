// The sandbox helper: a small, single-threaded, long-lived program that runs one program at a time.
//
//   grader ── socket ── helper ── init ── the program and its children
//
// The helper gives up root and builds what all runs share. For each run it starts an init, which gets fresh
// pid, mount and ipc namespaces, takes an order, starts the program, watches it from outside its cgroup,
// answers those of its system calls that a filter cannot judge (supervisor.hpp), kills whatever is left and
// replies. After a run that left no trace, it may take the next (reuse.hpp). Init shares the helper's memory
// and descriptors while the helper sleeps, so it costs no copy and behaves like a function call.
// docs/sandbox.md has the guarantees.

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
    // Ctrl-C is for the grader, which then ends its runs in order.
    ::setsid();
    sigset_t all;
    ::sigfillset(&all);
    ::sigprocmask(SIG_SETMASK, &all, nullptr);
    for (int signal = 1; signal < NSIG; ++signal) ::signal(signal, SIG_DFL);
    // A soft limit from the user's shell is not meant for the programs that we judge.
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA, RLIMIT_CPU, RLIMIT_FSIZE, RLIMIT_NOFILE})
        lift_soft_limit(resource);
    // Should the machine run out of memory, the kernel picks a run and spares the user's own programs.
    try_write(AT_FDCWD, "/proc/self/oom_score_adj", "1000");
}

std::optional<protocol::Message> next_request() {
    std::optional<protocol::Message> message;
    do {
        message = protocol::receive(channel);
    } while (message && message->bytes == protocol::cancel);
    return message;
}

/// The life of one init. Returns whether the helper should go on. An order that needs a new init is left
/// `waiting`.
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
