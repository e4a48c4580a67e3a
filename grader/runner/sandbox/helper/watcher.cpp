#include "runner/sandbox/helper/watcher.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include <algorithm>
#include <cerrno>
#include <optional>

#include "runner/sandbox/helper/memory_meter.hpp"
#include "runner/sandbox/helper/processes.hpp"
#include "runner/sandbox/helper/tracer.hpp"
#include "runner/sandbox/helper/wall_clock.hpp"

namespace grader::runner::helper {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr Duration sampling_interval = 10ms;
constexpr Duration shortest_sleep = 250us;

class Watcher {
public:
    explicit Watcher(const WatchPlan& plan)
        : plan_(plan),
          pid_(plan.program.pid),
          wall_clock_(plan.limits),
          memory_(plan.limits.memory, plan.cgroup, tracer_, plan.isolation == Isolation::namespaces),
          events_{{{plan.cancel_on, POLLIN, 0},
                   {plan.child_events, POLLIN, 0},
                   {plan.supervisor.listener(), POLLIN, 0}}} {}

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
        result.memory = memory_.peak();
        result.waited = wall_clock_.waited(result.cpu + supervising_);
        result.was_held_up = was_held_up_;
        result.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
        result.ending = WIFSIGNALED(status) ? Ending::signalled : Ending::exited;
        if (plan_.program.exec_error != 0) {
            result.ending = Ending::cannot_start;
            result.code = plan_.program.exec_error;
        } else if (const std::optional<Ending> limit = stopped_for ? stopped_for : limit_passed_by(result)) {
            result.ending = *limit;
            const bool is_scratch_full = *limit == Ending::output_limit && !printed_too_much();
            result.code = is_scratch_full ? ENOSPC : 0;
        }
        if (result.ending == Ending::memory_limit)
            result.memory = std::max(result.memory, plan_.limits.memory);
        return result;
    }

private:
    Duration elapsed() const {
        return std::chrono::duration_cast<Duration>(Clock::now() - plan_.program.started);
    }

    /// Returns nothing if the program ended by itself.
    std::optional<Ending> wait_for_end() {
        auto& [grader, children, calls] = events_;
        for (Duration next_check = time_to_next_check();;) {
            wait_for_events(has_more_child_events_ ? 0us : std::max(next_check - elapsed(), 0us));
            if (grader.revents != 0) return Ending::cancelled;
            if ((children.revents != 0 || has_more_child_events_) && handle_child_event())
                return std::nullopt;
            if (tracer_.thread_count() > plan_.limits.tasks) return Ending::task_limit;
            if ((calls.revents & POLLIN) != 0) plan_.supervisor.serve();
            // The seccomp listener hangs up shortly before the program's end is reported.
            if ((calls.revents & POLLHUP) != 0) calls.fd = -1;
            if (!tracer_.take_new_shared_memory() && elapsed() < next_check) continue;
            if (::getppid() != plan_.helper) return Ending::cancelled;
            if (const std::optional<Ending> limit = check_limits()) return limit;
            next_check = elapsed() + time_to_next_check();
        }
    }

    /// Waits for at most `time`, and returns whether a descriptor has an event.
    bool wait_for_events(Duration time) {
        const timespec timeout{0, std::chrono::nanoseconds(time).count()};
        return checked(TEMP_FAILURE_RETRY(::ppoll(events_.data(), events_.size(), &timeout, nullptr)),
                       "cannot wait") > 0;
    }

    /// Returns a time in which the run cannot use up its CPU limit, even on every core at once.
    Duration time_to_next_check() const {
        static const long cores = ::sysconf(_SC_NPROCESSORS_ONLN);
        // The interval varies, so that no program can keep in step with the samples.
        const Duration jitter(Clock::now().time_since_epoch().count() % (sampling_interval.count() / 4));
        return std::clamp((plan_.limits.cpu - cpu_) / cores, shortest_sleep, sampling_interval - jitter);
    }

    std::optional<Ending> check_limits() {
        tracer_.pass_on_continuation();
        const std::vector<pid_t> processes = plan_.processes.list();
        const Footprint footprint = footprint_of(processes);
        if (wrote_too_much()) return Ending::output_limit;
        memory_.sample(processes, footprint, output_size() + plan_.scratch.size());
        if (memory_.is_over_limit()) return Ending::memory_limit;
        if (footprint.tasks > plan_.limits.tasks) return Ending::task_limit;
        cpu_ = cpu_time(processes);
        if (cpu_ > plan_.limits.cpu) return Ending::cpu_limit;
        // The kernel updates a running program's CPU time only at each tick, or when init wakes on the same
        // core. So init moves to that core when the limit is near.
        if (plan_.limits.cpu - cpu_ < sampling_interval) share_core_with(pid_);

        Activity activity = activity_of(processes);
        // A program that waits for init's answer is not idle.
        if (activity != Activity::runnable && (has_more_child_events_ || wait_for_events(0us)))
            activity = Activity::runnable;
        wall_clock_.sample(elapsed(), activity);
        const Duration own_time = own_cpu_time(0);
        own_time_at_first_check_ = std::min(own_time_at_first_check_, own_time);
        supervising_ = own_time - own_time_at_first_check_;
        if (!wall_clock_.has_run_out(cpu_, supervising_) && !wall_clock_.is_starved()) return std::nullopt;
        was_held_up_ = activity == Activity::held_up || wall_clock_.is_starved();
        return Ending::wall_limit;
    }

    /// Checks the limits once more after the run, because a program can pass a limit and end between two
    /// checks.
    std::optional<Ending> limit_passed_by(const RunResult& result) {
        const bool hit_file_limit = result.ending == Ending::signalled && result.code == SIGXFSZ;
        if (hit_file_limit || wrote_too_much()) return Ending::output_limit;
        if (plan_.cgroup != nullptr && plan_.cgroup->ran_out_of_memory()) return Ending::memory_limit;
        if (result.memory > plan_.limits.memory) return Ending::memory_limit;
        if (result.cpu > plan_.limits.cpu) return Ending::cpu_limit;
        return std::nullopt;
    }

    Bytes output_size() const {
        Bytes written = 0;
        for (const int output : plan_.outputs) written += output >= 0 ? file_size(output) : 0;
        return written;
    }

    bool printed_too_much() const { return plan_.limits.output > 0 && output_size() > plan_.limits.output; }
    bool wrote_too_much() { return printed_too_much() || plan_.scratch.overflows(); }

    Duration cpu_time(const std::vector<pid_t>& processes) {
        return plan_.cgroup != nullptr ? plan_.cgroup->cpu_time() : cpu_meter_.read(processes);
    }

    /// Returns the next child or traced thread that has stopped or died, and leaves it to be waited for. The
    /// pid is 0 if there is none yet, and -1 if there never will be.
    static siginfo_t peek_at_children(int options) {
        siginfo_t child{};
        if (::waitid(P_ALL, 0, &child, options | WEXITED | WNOWAIT | __WALL) != 0) child.si_pid = -1;
        return child;
    }

    /// Resumes a thread that has stopped for its tracer, or waits for one that has died.
    void resume_or_reap(const siginfo_t& child) {
        const pid_t pid = child.si_pid;
        if (child.si_code == CLD_TRAPPED) {
            // The thread may have been killed since. Its death is then left for the next event.
            siginfo_t stop{};
            ::waitid(P_PID, static_cast<id_t>(pid), &stop, WSTOPPED | WNOHANG | __WALL);
            if (stop.si_pid == pid && tracer_.resume(pid, stop.si_status)) cpu_meter_.note_birth(pid);
            return;
        }
        if (plan_.cgroup == nullptr) cpu_meter_.record(pid);
        rusage usage{};
        ::wait4(pid, pid == pid_ ? &status_ : nullptr, __WALL, &usage);
        tracer_.note_death(pid);
        memory_.note_peak_of_process(static_cast<Bytes>(usage.ru_maxrss) * KiB);
    }

    /// Handles one event, and returns whether the program has ended. The program itself is waited for last,
    /// so that its pid, which names the process group, cannot be reused.
    bool handle_child_event() {
        signalfd_siginfo signal{};
        [[maybe_unused]] const ssize_t taken = ::read(plan_.child_events, &signal, sizeof signal);
        const siginfo_t child = peek_at_children(WNOHANG);
        has_more_child_events_ = child.si_pid > 0;
        if (child.si_pid == pid_ && child.si_code != CLD_TRAPPED) return true;
        if (child.si_pid > 0) resume_or_reap(child);
        return false;
    }

    /// Kills the run, and returns the program's wait status. Every orphan becomes init's child, so the run is
    /// dead when init has no children.
    int kill_everything() {
        ::kill(-pid_, SIGKILL);
        // Without seccomp, a process can leave the group unnoticed.
        const bool may_have_strayed =
            plan_.isolation == Isolation::none || plan_.processes.has_other_groups();
        while (true) {
            const siginfo_t child = peek_at_children(may_have_strayed ? WNOHANG : 0);
            if (child.si_pid < 0) return status_;
            if (child.si_pid > 0) {
                resume_or_reap(child);
            } else {
                kill_children();
            }
        }
    }

    const WatchPlan& plan_;
    pid_t pid_;
    Tracer tracer_;
    WallClock wall_clock_;
    CpuMeter cpu_meter_;
    MemoryMeter memory_;
    std::array<pollfd, 3> events_;
    Duration cpu_{};
    /// This is the CPU time that init has spent on the run.
    Duration supervising_{};
    Duration own_time_at_first_check_ = Duration::max();
    /// This is the program's wait status, once the program has been waited for.
    int status_ = 0;
    /// One SIGCHLD may stand for several events.
    bool has_more_child_events_ = false;
    bool was_held_up_ = false;
};

}  // namespace

RunResult watch(const WatchPlan& plan) {
    return Watcher(plan).run();
}

}  // namespace grader::runner::helper
