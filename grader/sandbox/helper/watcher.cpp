#include "sandbox/helper/watcher.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <optional>

#include "sandbox/helper/processes.hpp"

namespace grader::helper {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr Duration sampling_interval = 10ms;
constexpr Duration shortest_sleep = 250us;
/// However busy the machine is, a run ends after this many times its wall limit.
constexpr int most_wall_limits = 20;

class Watcher {
public:
    explicit Watcher(const WatchPlan& plan)
        : plan_(plan), pid_(plan.program.pid), wall_limit_(plan.limits.wall) {}

    RunResult run() {
        RunResult result;
        std::optional<Ending> stopped_for;
        try {
            stopped_for = wait_for_end();
        } catch (...) {
            kill_everything();
            throw;
        }
        result.wall = elapsed();
        const int status = kill_everything();
        result.cpu = std::max(cpu_, cpu_time({}));
        result.memory = peak_memory();
        result.was_held_up = was_held_up_;
        result.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
        result.ending = WIFSIGNALED(status) ? Ending::signalled : Ending::exited;
        if (plan_.program.exec_error != 0) {
            result.ending = Ending::cannot_start;
            result.code = plan_.program.exec_error;
        } else if (const std::optional<Ending> limit = stopped_for ? stopped_for : limit_passed_by(result)) {
            result.ending = *limit;
            result.code = 0;
        }
        if (result.ending == Ending::memory_limit)
            result.memory = std::max(result.memory, plan_.limits.memory);
        return result;
    }

private:
    Duration elapsed() const {
        return std::chrono::duration_cast<Duration>(Clock::now() - plan_.program.started);
    }

    /// Nothing if the program ended by itself.
    std::optional<Ending> wait_for_end() {
        const Fd pidfd = open_pidfd(pid_);
        // Holding this open keeps alive the inode that Landlock's rule for /proc/self is tied to.
        const Fd own_proc = plan_.isolation == Isolation::landlock
                                ? try_open(AT_FDCWD, "/proc/" + std::to_string(pid_), O_PATH)
                                : Fd();
        std::array<pollfd, 4> events{{{pidfd.get(), POLLIN, 0},
                                      {plan_.cancel_on[0], POLLIN, 0},
                                      {plan_.cancel_on[1], POLLIN, 0},
                                      {plan_.program.signal_listener.get(), POLLIN, 0}}};
        auto& [ended, grader, helper, signals] = events;
        for (Duration next_look = time_to_next_look();;) {
            const timespec timeout{0, std::chrono::nanoseconds(std::max(next_look - elapsed(), 0us)).count()};
            checked(TEMP_FAILURE_RETRY(::ppoll(events.data(), events.size(), &timeout, nullptr)),
                    "cannot wait");
            if (ended.revents != 0) return std::nullopt;
            if (grader.revents != 0 || helper.revents != 0) return Ending::cancelled;
            if ((signals.revents & POLLIN) != 0) decide_on_signal(signals.fd, pid_);
            if (elapsed() < next_look) continue;
            if (const std::optional<Ending> limit = look()) return limit;
            next_look = elapsed() + time_to_next_look();
        }
    }

    /// Even on every core at once, the run cannot use up its time before then.
    Duration time_to_next_look() const {
        static const long cores = ::sysconf(_SC_NPROCESSORS_ONLN);
        return std::clamp((plan_.limits.cpu - cpu_) / cores, shortest_sleep, sampling_interval);
    }

    std::optional<Ending> look() {
        reap_orphans();
        const std::vector<pid_t> processes = members_of_group(pid_);
        const Footprint footprint = footprint_of(processes);
        file_memory_ = std::max(file_memory_, footprint.file_memory);
        if (processes.size() == 1) {
            sampled_memory_ = std::max(sampled_memory_, footprint.own_memory);
        } else if (footprint.own_memory > plan_.limits.memory) {
            sampled_memory_ = std::max(sampled_memory_, proportional_memory_of(processes));
        }
        if (sampled_memory_ > plan_.limits.memory) return Ending::memory_limit;
        if (wrote_too_much()) return Ending::output_limit;
        if (footprint.tasks > plan_.limits.tasks) return Ending::task_limit;
        cpu_ = cpu_time(processes);
        if (cpu_ > plan_.limits.cpu) return Ending::cpu_limit;
        // A running program's time is brought up to date only at each tick, or when we wake on its core.
        if (plan_.limits.cpu - cpu_ < sampling_interval) share_core_with(pid_);
        if (elapsed() > wall_limit_) {
            // A busy machine must not make a program look idle.
            wall_limit_ = std::min(plan_.limits.wall + longest_wait_for_processor(processes),
                                   plan_.limits.wall * most_wall_limits);
            if (elapsed() <= wall_limit_) return std::nullopt;
            was_held_up_ = !are_all_asleep(processes);
            return Ending::wall_limit;
        }
        return std::nullopt;
    }

    /// A program can pass a limit and end before the next look.
    std::optional<Ending> limit_passed_by(const RunResult& result) const {
        if (plan_.cgroup != nullptr && plan_.cgroup->ran_out_of_memory()) return Ending::memory_limit;
        if (result.memory > plan_.limits.memory) return Ending::memory_limit;
        const bool hit_file_limit = result.ending == Ending::signalled && result.code == SIGXFSZ;
        if (hit_file_limit || wrote_too_much()) return Ending::output_limit;
        if (result.cpu > plan_.limits.cpu) return Ending::cpu_limit;
        return std::nullopt;
    }

    bool wrote_too_much() const {
        const Bytes limit = plan_.limits.output;
        Bytes written = 0;
        for (const int output : plan_.outputs) written += output >= 0 ? file_size(output) : 0;
        return (limit > 0 && written > limit) || plan_.folders.overflows();
    }

    Duration cpu_time(const std::vector<pid_t>& processes) {
        return plan_.cgroup != nullptr ? plan_.cgroup->cpu_time() : meter_.read(processes);
    }

    /// A cgroup's own peak would count the page cache, and leave out libraries that were cached earlier.
    Bytes peak_memory() const {
        Bytes peak = memory_of_reaped_;
        // Mapped files can be dropped at any time, so they never put a program over the limit.
        if (peak > plan_.limits.memory) peak -= std::min(peak, file_memory_);
        return std::max(peak, sampled_memory_);
    }

    pid_t reap(pid_t child, int options = 0, int* status = nullptr) {
        rusage usage{};
        const pid_t reaped = ::wait4(child, status, options | __WALL, &usage);
        memory_of_reaped_ = std::max(memory_of_reaped_, static_cast<Bytes>(usage.ru_maxrss) * KiB);
        return reaped;
    }

    /// The program itself is left for the end, so that its id, which names the group, cannot be reused.
    void reap_orphans() {
        while (true) {
            siginfo_t child{};
            if (::waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT | __WALL) != 0) return;
            if (child.si_pid == 0 || child.si_pid == pid_) return;
            reap(child.si_pid);
        }
    }

    /// Returns the program's wait status. Every orphan becomes our child, so when we have none, none is left.
    int kill_everything() {
        ::kill(-pid_, SIGKILL);
        int status = 0;
        reap(pid_, 0, &status);
        // Without seccomp, a process can leave the group.
        const bool may_have_strayed = plan_.isolation == Isolation::none;
        while (true) {
            const pid_t reaped = reap(-1, may_have_strayed ? WNOHANG : 0);
            if (reaped < 0) return status;
            if (reaped > 0) continue;
            for (const pid_t stray : children_of(::getpid())) ::kill(stray, SIGKILL);
        }
    }

    const WatchPlan& plan_;
    pid_t pid_;
    Duration wall_limit_;
    CpuMeter meter_;
    Duration cpu_{};
    /// The largest resident size that a process which we waited for ever had.
    Bytes memory_of_reaped_ = 0;
    Bytes sampled_memory_ = 0;
    Bytes file_memory_ = 0;
    bool was_held_up_ = false;
};

}  // namespace

RunResult watch(const WatchPlan& plan) {
    return Watcher(plan).run();
}

}  // namespace grader::helper
