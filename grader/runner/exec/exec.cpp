#include "runner/exec/exec.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <csignal>

#include "base/bundle.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "runner/exec/records.hpp"

namespace grader::runner {
namespace {

/// Storing a larger output of a timed run would take longer than the run, and would evict everything else.
constexpr Bytes largest_kept_output = 32 * MiB;

bool is_worth_remembering(const Action& action, const ActionResult& outcome) {
    if (outcome.measurements > 1 || !is_repeatable(outcome.result)) return false;
    // An untimed run, such as a compiler's, is not checked for machine load. Load may be why it reached its
    // CPU limit, so that result is not cached.
    return action.time_limit ? outcome.output.size() <= largest_kept_output
                             : outcome.result.ending != Ending::cpu_limit;
}

Blob without(const Blob& bundle, const std::vector<std::string>& names) {
    Files files = unpack(bundle.view());
    std::erase_if(files, [&](const File& file) { return std::ranges::count(names, file.name) > 0; });
    return Blob(pack(std::move(files)));
}

Blob both_ends(const Blob& blob) {
    constexpr std::size_t end_size = 32 * KiB;
    if (blob.size() <= 2 * end_size) return blob;
    const std::string_view bytes = blob.view();
    // A cut must not split a UTF-8 character, whose later bytes all start with the bits 10.
    const auto character_at = [&](std::size_t cut) {
        for (int back = 0; back < 3 && (static_cast<unsigned char>(bytes[cut]) & 0xC0U) == 0x80U; ++back)
            --cut;
        return cut;
    };
    return Blob(fmt::format("{}\n...\n{}", bytes.substr(0, character_at(end_size)),
                            bytes.substr(character_at(bytes.size() - end_size))));
}

}  // namespace

std::string processor_model() {
    const Fd file = try_open(AT_FDCWD, "/proc/cpuinfo", O_RDONLY);
    const std::string start = file ? read_at(file.get(), 0, 512) : "";
    for (const std::string_view line : split_lines(start)) {
        if (line.starts_with("model name") || line.starts_with("CPU part"))
            return std::string(trim(line.substr(line.find(':') + 1)));
    }
    return "";
}

bool is_repeatable(const RunResult& result) {
    const bool killed_from_outside = result.ending == Ending::signalled && result.code == SIGKILL;
    return result.ending != Ending::cannot_start && !killed_from_outside && !result.was_held_up;
}

void FreshRuns::add(const Digest& key) {
    const std::lock_guard lock(mutex_);
    keys_.insert(key);
}

bool FreshRuns::contains(const Digest& key) const {
    const std::lock_guard lock(mutex_);
    return keys_.contains(key);
}

Executor::Executor(Host& host, Cache& cache, unsigned jobs, Startup startup)
    : host_(host),
      cache_(cache),
      startup_(startup),
      slots_(host, jobs, startup),
      machine_(Digest::of_parts(std::string(GRADER_VERSION), host.isolation(), host.limiting(), startup,
                                processor_model(), host.inherited_limits())) {
    // The sandbox can hide only a folder that exists, and this call makes the folder.
    cache.is_writable();
    host.hide(cache.folder());
}

RecordKey Executor::key_of(const Action& action) const {
    const auto digest_of_run = [&](const RunRequest& request) {
        return Digest::of_parts(request.command, request.program.digest(), request.files.digest(),
                                digest_of(request.input), request.collect, request.writes_to_pipes);
    };
    Digest partner = action.partner ? digest_of_run(*action.partner) : Digest();
    if (action.channels) {
        const auto& [processes, passes_paths, adds_times] = *action.channels;
        partner = Digest::of_parts(partner, processes, passes_paths, adds_times);
    }
    return {Digest::of_parts(machine_, action.request.program.digest(), action.request.files.digest()),
            Digest::of_parts(action.toolchain, digest_of_run(action.request), partner,
                             action.time_limit.value_or(Duration()), action.unwanted_files,
                             action.needs_quiet_machine)};
}

ActionResult Executor::measure(const Action& action, bool rules_out_load, const std::stop_token& stop) {
    ActionResult best = measurer_.measure(action, rules_out_load, stop);
    best.errors = both_ends(best.errors);
    best.partner.errors = both_ends(best.partner.errors);
    if (best.result.ending != Ending::exited) best.output = both_ends(best.output);
    if (!action.unwanted_files.empty()) best.files = without(best.files, action.unwanted_files);
    return best;
}

ActionResult Executor::run(Action action, const std::stop_token& stop) {
    if (action.time_limit)
        action.request.command.limits.cpu = std::max(cpu_allowance(*action.time_limit), action.watch_for);
    if (!action.uses_cache) return measure(action, false, stop);
    const RecordKey key = key_of(action);
    const auto is_wanted = [&](const Dialogue& outcome) {
        return action.remember_if == nullptr ||
               action.remember_if(action.partner ? outcome.partner.result : outcome.result);
    };
    const bool may_reuse = action.fresh_runs == nullptr || action.fresh_runs->contains(key.own);
    std::optional<Dialogue> known = may_reuse ? recall(cache_, key) : std::nullopt;
    // A run that was too slow on a busy machine is never reused. Its record shows that the action is
    // requested repeatedly, so a longer run that rules out load as the cause, and can be reused, pays off.
    const bool was_under_load = known && known->had_outside_load;
    if (known && !was_under_load && is_wanted(*known)) {
        if (log::is_verbose()) log::detail(action.label + ": cached");
        return {std::move(*known), true};
    }
    // `grader verify`, which sets watch_for, will request the action again, so load is ruled out at once.
    ActionResult outcome = measure(action, was_under_load || action.watch_for > Duration(), stop);
    if (log::is_verbose()) {
        log::detail(
            fmt::format("{}: ran {} in {}{}", action.label, shell_command(action.request.command.arguments),
                        format_time(outcome.result.cpu), outcome.was_resumed ? ", from a snapshot" : ""));
    }
    if (is_wanted(outcome) && is_worth_remembering(action, outcome)) {
        remember(cache_, key, outcome);
        if (action.fresh_runs != nullptr) action.fresh_runs->add(key.own);
    }
    return outcome;
}

bool Executor::has_passed(const Digest& check) const {
    return cache_.find_record({machine_, check}).has_value();
}

void Executor::note_as_passed(const Digest& check) {
    cache_.store_record({machine_, check}, "");
}

RunOutcome Executor::run_once(const RunRequest& request, const std::stop_token& stop) {
    return slots_.run(request, Slots::Company::any, stop);
}

std::optional<std::filesystem::path> Executor::keep_file(Action action, const std::string& name,
                                                         const std::stop_token& stop) {
    if (startup_ == Startup::cold) return std::nullopt;
    action.request.collect = ".";
    RecordKey key = key_of(action);
    key.own = Digest::of_parts(key.own, name);
    if (auto kept = recall_file(cache_, key)) return kept;
    if (!cache_.is_writable()) return std::nullopt;
    log::detail(action.label + ": making it");
    const RunOutcome outcome = run_once(action.request, stop);
    if (!outcome.result.exited_with(0)) return std::nullopt;
    for (File& file : unpack(outcome.files.view())) {
        if (file.name == name) remember_file(cache_, key, Blob(std::move(file.content)));
    }
    return recall_file(cache_, key);
}

std::optional<std::filesystem::path> Executor::path_of(const Blob& blob) {
    return cache_.hold_blob(blob.digest());
}

std::optional<std::filesystem::path> Executor::keep(const Blob& blob) {
    return cache_.store_and_hold(blob);
}

}  // namespace grader::runner
