#include "runner/exec/communication.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <condition_variable>
#include <future>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/base.hpp"
#include "base/fd.hpp"
#include "base/temporary_folder.hpp"
#include "runner/sandbox/shared_core.hpp"

namespace grader::runner {
namespace {

/// After a process has failed, the manager gets this long to give its verdict, which may explain the failure.
constexpr std::chrono::seconds time_to_conclude{1};

class Fifo {
public:
    explicit Fifo(const TemporaryFolder& folder) {
        constexpr const char* name = "fifo";
        checked(::mkfifoat(folder.fd(), name, 0600), "cannot make a FIFO");
        // The sandboxes may run as other users.
        checked(::fchmodat(folder.fd(), name, 0666, 0), "cannot share a FIFO");
        handle_ = open_or_throw(folder.fd(), name, O_PATH);
        checked(::unlinkat(folder.fd(), name, 0), "cannot remove a FIFO");
    }

    int handle() const { return handle_.get(); }
    Fd open(int flags) const {
        return open_or_throw(AT_FDCWD, "/proc/self/fd/" + std::to_string(handle()), flags);
    }
    /// Ends any wait in open() for a side that will never come. The waiting side then finds the FIFO closed.
    void wake_openers() const { open(O_RDWR); }

private:
    Fd handle_;
};

struct Channel {
    Fifo from_process;
    Fifo to_process;
};

void pass_fifo(RunRequest& request, const Fifo& fifo, bool as_argument) {
    if (as_argument)
        request.command.arguments.push_back("/dev/fd/" +
                                            std::to_string(first_fifo_fd + std::ssize(request.fifos)));
    request.fifos.push_back(fifo.handle());
}

RunOutcome run_process(Sandbox& sandbox, RunRequest request, const Channel& channel, std::size_t number,
                       const Channels& channels, const std::stop_token& stop) {
    pass_fifo(request, channel.to_process, channels.passes_paths);
    pass_fifo(request, channel.from_process, channels.passes_paths);
    if (channels.processes > 1) request.command.arguments.push_back(std::to_string(number));
    // A process may have to wait while each of the others uses its own time.
    if (!channels.adds_times) request.command.limits.wall *= channels.processes;
    std::array<Fd, 2> streams;
    if (!channels.passes_paths) {
        // Both FIFOs are opened at once, so that the manager may open them in either order.
        auto output = std::async(std::launch::async, [&] { return channel.from_process.open(O_WRONLY); });
        streams = {channel.to_process.open(O_RDONLY), output.get()};
        request.pipes = &streams;
    }
    return sandbox.run_until(request, stop);
}

/// Tracks which runs have ended. The processes have their numbers as indices, and the manager has the last
/// index.
class Endings {
public:
    explicit Endings(std::size_t count) : has_ended_(count) {}

    /// Calls `run`, and records its end even if it throws.
    template <class Run>
    RunOutcome record(std::size_t index, Run run) {
        try {
            RunOutcome outcome = run();
            note(index, index + 1 < has_ended_.size() && !outcome.result.exited_with(0));
            return outcome;
        } catch (...) {
            note(index, true);
            throw;
        }
    }

    /// Returns when every run has ended. Meanwhile it frees the runs that wait for a side that has ended.
    void await(const std::vector<Channel>& channels, std::stop_source& stop_all) {
        std::unique_lock lock(mutex_);
        while (std::ranges::count(has_ended_, false) > 0) {
            for (std::size_t index = 0; index < channels.size(); ++index) {
                if (has_ended_[index] == has_ended_.back()) continue;
                channels[index].from_process.wake_openers();
                channels[index].to_process.wake_openers();
            }
            if (first_failure_ && std::chrono::steady_clock::now() > failed_at_ + time_to_conclude)
                stop_all.request_stop();
            changed_.wait_for(lock, std::chrono::milliseconds(10));
        }
    }

    std::optional<std::size_t> first_failure() const { return first_failure_; }

private:
    void note(std::size_t index, bool has_failed) {
        const std::lock_guard lock(mutex_);
        has_ended_[index] = true;
        if (has_failed && !first_failure_) {
            first_failure_ = index;
            failed_at_ = std::chrono::steady_clock::now();
        }
        changed_.notify_all();
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<bool> has_ended_;
    std::optional<std::size_t> first_failure_;
    std::chrono::steady_clock::time_point failed_at_;
};

Dialogue merged(const std::vector<RunOutcome>& processes, std::size_t decisive, RunOutcome manager,
                const Channels& channels) {
    Dialogue dialogue{processes.at(decisive), std::move(manager)};
    RunResult& whole = dialogue.result;
    Duration total{};
    for (const RunOutcome& process : processes) {
        total += process.result.cpu;
        whole.cpu = std::max(whole.cpu, process.result.cpu);
        whole.wall = std::max(whole.wall, process.result.wall);
        whole.memory = std::max(whole.memory, process.result.memory);
    }
    if (channels.adds_times) whole.cpu = total;
    // No byte passes through this process, so all the time in which no process worked counts as silence.
    dialogue.longest_silence = std::max(whole.wall - total, Duration());
    return dialogue;
}

}  // namespace

Dialogue communicate(std::span<Sandbox> sandboxes, const RunRequest& program, Sandbox& managers_sandbox,
                     RunRequest manager, const Channels& channels, const std::stop_token& stop) {
    const TemporaryFolder folder;
    std::vector<Channel> fifos;
    fifos.reserve(sandboxes.size());
    while (fifos.size() < sandboxes.size()) {
        const Channel& channel = fifos.emplace_back(Channel{Fifo(folder), Fifo(folder)});
        pass_fifo(manager, channel.from_process, true);
        pass_fifo(manager, channel.to_process, true);
    }
    // The manager ignores SIGPIPE, so that a process which stops reading cannot keep it from giving a
    // verdict.
    manager.command.arguments.insert(manager.command.arguments.begin(),
                                     {"/bin/sh", "-c", R"(trap '' PIPE; exec "$0" "$@")"});
    const SharedCore core;
    RunRequest process = program;
    process.core = manager.core = core.number();

    std::stop_source stop_all;
    const std::stop_callback pass_on(stop, [&] { stop_all.request_stop(); });
    Endings endings(sandboxes.size() + 1);
    auto managers_run = std::async(std::launch::async, [&] {
        return endings.record(sandboxes.size(),
                              [&] { return managers_sandbox.run_until(manager, stop_all.get_token()); });
    });
    std::vector<std::future<RunOutcome>> runs;
    runs.reserve(sandboxes.size());
    for (std::size_t index = 0; index < sandboxes.size(); ++index) {
        runs.push_back(std::async(std::launch::async, [&, index] {
            return endings.record(index, [&] {
                return run_process(sandboxes[index], process, fifos[index], index, channels,
                                   stop_all.get_token());
            });
        }));
    }
    endings.await(fifos, stop_all);

    RunOutcome managers_outcome = managers_run.get();
    std::vector<RunOutcome> outcomes;
    outcomes.reserve(runs.size());
    for (std::future<RunOutcome>& run : runs) outcomes.push_back(run.get());
    throw_if_cancelled(stop);
    return merged(outcomes, endings.first_failure().value_or(0), std::move(managers_outcome), channels);
}

}  // namespace grader::runner
