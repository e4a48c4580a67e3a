#include "runner/exec/measuring.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <stdexcept>

#include "base/cgroup.hpp"
#include "base/checked_value.hpp"

namespace grader::runner {
namespace {

using enum Slots::Company;

constexpr int max_measurements = 3;
/// A run that the machine disturbed is repeated at most this often.
constexpr int max_repeats = 3;
/// Other work on the machine is assumed to slow a program down by less than this factor.
constexpr int max_slowdown = 3;

bool is_near_limit(const Action& action, const RunResult& result) {
    if (!action.time_limit || !result.ended_by_itself()) return false;
    return std::chrono::abs(result.cpu - *action.time_limit) <= *action.time_limit / 10;
}

bool was_killed(const RunResult& result) {
    return result.ending == Ending::signalled && result.code == SIGKILL;
}

std::uint64_t count_oom_kills() {
    return number_after(try_read(AT_FDCWD, "/proc/vmstat").value_or(""), "oom_kill ");
}

/// The OOM killer chooses one of the largest processes. That may be a child, such as a compiler's back end,
/// and the program then merely exits with an error.
bool may_have_lacked_memory(const RunResult& result) {
    return was_killed(result) ||
           (result.ended_by_itself() && !result.exited_with(0) && result.memory > memory_capacity() / 8);
}

/// Returns whether a dialogue was silent for `limit`, not counting the time in which the partner worked or
/// either side waited for a processor.
bool was_deadlocked(const Dialogue& run, Duration limit) {
    const RunResult& partner = run.partner.result;
    return std::min(run.longest_silence, partner.wall) - partner.cpu - partner.waited - run.result.waited >=
           limit;
}

/// A program looks idle while its partner works, waits for a processor or has not started yet.
bool may_have_waited_for_partner(const Dialogue& run) {
    const RunResult& partner = run.partner.result;
    const Duration late_start =
        run.program_closed_first ? std::max(run.result.wall - partner.wall, Duration()) : Duration();
    return run.was_suspended || partner.cpu + partner.waited + late_start > run.result.wall / 10;
}

bool may_have_lacked_a_processor(const Action& action, const Dialogue& run) {
    return run.result.ending == Ending::wall_limit &&
           !was_deadlocked(run, action.request.command.limits.wall) &&
           run.result.waited + run.partner.result.waited > run.result.wall / 10;
}

/// A partner's timeout is the partner's own fault, unless grader was suspended and so did not relay the
/// partner's input.
bool has_timed_out(const Dialogue& run) {
    return run.result.ending == Ending::wall_limit ||
           (run.partner.result.ending == Ending::wall_limit && run.was_suspended);
}

/// Returns the factor, from 1 to 20, by which waiting for a processor slowed the run down. A fraction of a
/// tenth or more is rounded up.
long slowdown_of(const RunResult& result) {
    return std::clamp<long>(1 + (result.waited + result.cpu * 9 / 10) / std::max(result.cpu, Duration(1)), 1,
                            20);
}

Action with_cpu_limit(Action action, Duration cpu) {
    action.request.command.limits.cpu = cpu;
    // These runs decide whether the program is too slow, which a run from a snapshot cannot.
    action.snapshot.reset();
    return action;
}

void blame_machine_where_due(const Action& action, const RunResult& result) {
    const RunLimits& limits = action.request.command.limits;
    if (result.ending == Ending::wall_limit && result.was_held_up && result.waited > 10 * limits.wall)
        throw std::runtime_error("the machine is so busy that the program hardly got a processor");
    if (!action.time_limit) return;
    if (const std::optional<std::string> limit = Host::inherited_limit_behind(result, limits)) {
        throw std::runtime_error(
            fmt::format("the program may have failed only because \"{}\" is in force; start grader from a "
                        "shell without it",
                        *limit));
    }
}

}  // namespace

Duration cpu_allowance(Duration time_limit) {
    return time_limit + time_limit / 10;
}

Measurer::Measurer(Slots& slots) : slots_(slots), oom_kills_(count_oom_kills()) {}

Dialogue Measurer::attempt_dialogue(const Action& action, Duration extra_time, Slots::Company company,
                                    const std::stop_token& stop) {
    RunRequest program = action.request;
    RunRequest partner = checked_value(action.partner);
    program.command.limits.wall += extra_time;
    partner.command.limits.wall += extra_time;
    return action.channels ? slots_.run_with_manager(program, partner, *action.channels, company, stop)
                           : slots_.run_pair(program, partner, company, stop);
}

/// The partner's time is not the program's own, so a dialogue that runs out of wall time is retried with
/// higher wall limits. The first retry adds only a little, which is enough to confirm the usual cause, a
/// deadlock.
Dialogue Measurer::attempt(const Action& action, Slots::Company company, const std::stop_token& stop) {
    // A run is made alone when its time must be exact, so that run starts in the ordinary way.
    if (!action.partner && action.snapshot && company == any)
        return slots_.run_from_snapshot(action.request, *action.snapshot, action.toolchain, stop);
    if (!action.partner) return slots_.run(action.request, company, stop);
    const Duration limit = action.request.command.limits.wall;
    Dialogue run = attempt_dialogue(action, {}, company, stop);
    if (!has_timed_out(run) || !may_have_waited_for_partner(run)) return run;
    run = attempt_dialogue(action, 2 * limit, company, stop);
    if (!has_timed_out(run) || was_deadlocked(run, limit)) return run;

    const Duration extra_time =
        std::min(action.partner->command.limits.cpu, 10 * limit) * slowdown_of(run.partner.result);
    for (int repeats = 0; repeats <= max_repeats; ++repeats, company = none) {
        run = attempt_dialogue(action, extra_time, company, stop);
        if (!has_timed_out(run) || !run.was_suspended) return run;
    }
    throw std::runtime_error("grader was suspended during the dialogue, time after time");
}

Dialogue Measurer::attempt_with_enough_memory(const Action& action, Slots::Company company,
                                              const std::stop_token& stop) {
    for (int repeats = 0; repeats <= max_repeats; ++repeats, company = none) {
        const std::uint64_t earlier_kills = oom_kills_;
        Dialogue run = attempt(action, company, stop);
        if (!may_have_lacked_memory(run.result)) return run;
        oom_kills_ = count_oom_kills();
        if (oom_kills_ == earlier_kills) return run;
    }
    throw std::runtime_error(
        fmt::format("the machine ran out of memory before the program reached its limit of {}; grader has {} "
                    "here, so give "
                    "it more or lower the limit",
                    format_size(action.request.command.limits.memory), format_size(memory_capacity())));
}

std::optional<Measurer::SlowRun> Measurer::earlier_slow_run(const Digest& program) {
    const std::lock_guard lock(mutex_);
    const auto found = slow_programs_.find(program);
    return found == slow_programs_.end() ? std::nullopt : std::optional(found->second);
}

/// A run that is too slow while other slots are in use, or after a start from a snapshot, is repeated alone.
/// That blocks all other runs. So once a program has been too slow alone, its later runs get more CPU time
/// instead, max_slowdown times the limit, and are repeated alone only if they finish within that time.
Dialogue Measurer::attempt_regardless_of_load(const Action& action, const std::stop_token& stop) {
    const Duration limit = action.time_limit.value_or(Duration());
    const Duration default_cpu = action.request.command.limits.cpu;
    const Digest program = Digest::of_parts(action.request.program.digest(), limit);
    const std::optional<SlowRun> earlier = earlier_slow_run(program);
    Dialogue first = earlier
                         ? attempt_with_enough_memory(
                               with_cpu_limit(action, std::max(default_cpu, max_slowdown * limit)), any, stop)
                         : attempt_with_enough_memory(action, any, stop);
    if (first.had_company && may_have_lacked_a_processor(action, first))
        return attempt_with_enough_memory(action, none, stop);
    const bool is_too_slow = action.time_limit && first.result.cpu > cpu_allowance(limit);
    if (!is_too_slow) return first;

    if ((first.had_company || first.was_resumed) && first.result.cpu < max_slowdown * limit) {
        Dialogue alone = attempt_with_enough_memory(with_cpu_limit(action, cpu_allowance(limit)), none, stop);
        if (alone.result.ending != Ending::cpu_limit) return alone;
        const std::lock_guard lock(mutex_);
        slow_programs_[program] = {alone.had_outside_load};
        first.had_outside_load = alone.had_outside_load;
    } else if (first.had_company && earlier) {
        first.had_outside_load = earlier->had_outside_load;
    }
    // An extended run gets the ending that it would have had under the usual limit.
    if (first.result.cpu > default_cpu) first.result.ending = Ending::cpu_limit;
    return first;
}

/// `slow` is a run that reached its CPU limit on a busy machine. A program that also uses up several times
/// its limit would be too slow on a quiet machine as well.
Dialogue Measurer::rule_out_load(const Action& action, Dialogue slow, const std::stop_token& stop) {
    const Duration limit = action.time_limit.value_or(Duration());
    if (slow.result.cpu < max_slowdown * limit) {
        Dialogue longer = attempt_with_enough_memory(with_cpu_limit(action, max_slowdown * limit), any, stop);
        if (longer.result.ended_by_itself() && longer.result.cpu <= cpu_allowance(limit)) return longer;
        if (longer.result.ending != Ending::cpu_limit) return slow;
    }
    slow.had_outside_load = false;
    return slow;
}

ActionResult Measurer::measure(const Action& action, bool rules_out_load, const std::stop_token& stop) {
    if (action.needs_quiet_machine) return {attempt_with_enough_memory(action, none, stop)};
    Dialogue first = attempt_regardless_of_load(action, stop);
    if (rules_out_load && first.had_outside_load && first.result.ending == Ending::cpu_limit)
        first = rule_out_load(action, std::move(first), stop);
    ActionResult best{std::move(first)};
    while (best.measurements < max_measurements && is_near_limit(action, best.result)) {
        Dialogue again = attempt_with_enough_memory(action, none, stop);
        best.had_outside_load = again.had_outside_load;
        if (again.result.ended_by_itself() && again.result.cpu < best.result.cpu)
            static_cast<Dialogue&>(best) = std::move(again);
        ++best.measurements;
    }
    if (!action.time_limit || best.result.cpu <= *action.time_limit) best.had_outside_load = false;
    blame_machine_where_due(action, best.result);
    return best;
}

}  // namespace grader::runner
