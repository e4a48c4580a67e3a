#include "runner/snapshot/snapshots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstring>

#include "base/display.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "runner/snapshot/image.hpp"

namespace grader::runner {

struct Snapshot {
    Blob image;
    Duration start_time{};
};

namespace {

/// A snapshot cannot be resumed once a library is replaced, so each is taken anew after this time.
constexpr std::chrono::minutes snapshot_lifetime(10);
constexpr Bytes largest_image = 256 * MiB;

bool can_resume(const RunRequest& request, const SnapshotPlan& plan) {
    if (plan.reads_folder_at_start && request.files.size() > 0) return false;
    // These variables could make the start depend on the program's files, or would clash with our own.
    const auto affects_the_start = [](const std::string& variable) {
        return variable.starts_with("PYTHONPATH=") || variable.starts_with("LD_") ||
               variable.starts_with("TMPDIR=") || variable.starts_with("GLIBC_");
    };
    // Python notes at its start whether its streams are files.
    const bool streams_are_files =
        !request.pass_streams && request.pipes == nullptr && !request.writes_to_pipes;
    return streams_are_files && !request.lent &&
           std::ranges::none_of(request.command.environment, affects_the_start);
}

/// Has the dynamic linker load `library` as `variable` says. The two variables are equally long, so that the
/// stack has the same layout when a snapshot is taken and when it is resumed.
RunRequest with_library(RunRequest request, const char* variable, Blob library, const SnapshotPlan& plan) {
    request.snapshot = std::move(library);
    // The kernel would go on writing to glibc's rseq area, at an address that the image has another use for.
    request.command.environment.insert(
        request.command.environment.end(),
        {"GLIBC_TUNABLES=glibc.pthread.rseq=0", image::pause_variable + ("=" + plan.pause_path),
         fmt::format("{}/proc/self/fd/{}", variable, image::descriptor)});
    return request;
}

RunRequest for_saving(RunRequest request, const SnapshotPlan& plan) {
    request.command.limits.output = largest_image;
    return with_library(std::move(request),
                        "LD_PRELOAD=", Blob(std::string(snapshot_libraries().at("saver.so"))), plan);
}

RunRequest for_resuming(RunRequest request, const Blob& image, const SnapshotPlan& plan) {
    return with_library(std::move(request), "LD_AUDIT=//", image, plan);
}

/// The saver leaves the start of the image empty, for the restorer.
Blob with_restorer(const Blob& saved) {
    std::string start(snapshot_libraries().at("restorer.so"));
    start.resize(image::header_offset);
    Fd file = memory_file("snapshot");
    write_all(file.get(), start);
    copy_range(saved.open().get(), start.size(), saved.size() - start.size(), file.get());
    return Blob::adopt(std::move(file));
}

Duration start_time_in(const Blob& saved) {
    std::string buffer;
    std::uint64_t microseconds = 0;
    const Bytes offset = image::header_offset + offsetof(image::Header, cpu_microseconds);
    std::memcpy(&microseconds, saved.piece(offset, sizeof microseconds, buffer).data(), sizeof microseconds);
    return Duration(microseconds);
}

/// Returns whether the outcome stands, and need not be confirmed by an ordinary start. The Measurer repeats a
/// run that reached its CPU limit.
bool is_conclusive(const RunOutcome& outcome, const RunLimits& limits) {
    const RunResult& result = outcome.result;
    if (result.ending == Ending::cpu_limit || result.ending == Ending::output_limit) return true;
    const bool may_have_crashed = result.ending != Ending::exited || result.code == image::refusal_status ||
                                  (result.code != 0 && outcome.errors.size() > 0);
    return !may_have_crashed && result.cpu < limits.cpu * 4 / 5 && result.memory < limits.memory * 4 / 5;
}

std::optional<Snapshot> take_snapshot(Sandbox& sandbox, const Command& command, const SnapshotPlan& plan,
                                      const std::stop_token& stop) {
    const std::string subject = command.arguments.front() + " at " + plan.pause_path;
    RunRequest request{command, plan.files};
    // Runs with other time limits share the snapshot, so it must not fail for this one's.
    request.command.limits.cpu = RunLimits().cpu;
    request.command.limits.wall = RunLimits().wall;
    RunOutcome outcome = sandbox.run(for_saving(request, plan), stop);
    if (outcome.result.exited_with(0) && outcome.output.size() > image::pages_offset) {
        Snapshot snapshot{with_restorer(outcome.output), start_time_in(outcome.output)};
        // The trial run has no program to start, so it may fail, but it must not crash or hang.
        outcome = sandbox.run(for_resuming(request, snapshot.image, plan), stop);
        if (outcome.result.ending == Ending::exited && outcome.result.code != image::refusal_status) {
            log::detail(fmt::format("took a snapshot of {}: {}, after {}", subject,
                                    format_size(snapshot.image.size()), format_time(snapshot.start_time)));
            return snapshot;
        }
    }
    log::detail(fmt::format("no snapshot of {}: {}", subject, last_lines(outcome.errors.view(), 1)));
    return std::nullopt;
}

void hand_to_driver(RunRequest& request, const Words& driver) {
    const Words words = std::exchange(request.command.arguments, driver);
    request.input = Blob(join(words, std::string(1, '\0')) + '\0');
    request.lent.reset();
}

}  // namespace

struct Snapshots::Entry {
    Digest key;
    std::chrono::steady_clock::time_point made = std::chrono::steady_clock::now();
    std::atomic<unsigned> requests = 0;
    /// This mutex is held while the snapshot is taken. `snapshot` never changes once `was_tried` is true.
    std::mutex mutex{};
    std::atomic<bool> was_tried = false;
    std::optional<Snapshot> snapshot{};
};

Snapshots::Snapshots(Startup startup, unsigned jobs)
    : startup_(startup), max_entries_(12 + 4 * std::size_t{jobs}) {}

std::shared_ptr<Snapshots::Entry> Snapshots::entry_for(const Digest& key) {
    const std::lock_guard lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    entries_.remove_if([&](const auto& entry) { return now - entry->made > snapshot_lifetime; });
    auto found = std::ranges::find(entries_, key, &Entry::key);
    if (found == entries_.end()) {
        found = entries_.insert(found, std::make_shared<Entry>());
        (*found)->key = key;
    }
    entries_.splice(entries_.begin(), entries_, found);
    if (entries_.size() > max_entries_) entries_.pop_back();
    return *found;
}

std::optional<RunOutcome> Snapshots::try_run(Sandbox& sandbox, RunRequest request, const SnapshotPlan& plan,
                                             const Digest& toolchain, const std::stop_token& stop) {
    static const bool is_supported = !snapshot_libraries().empty();
    if (!plan.driver.empty()) hand_to_driver(request, plan.driver);
    if (!is_supported || startup_ == Startup::cold || !can_resume(request, plan)) return std::nullopt;
    const Command command = request.command;
    const std::shared_ptr<Entry> entry = entry_for(
        Digest::of_parts(toolchain, command.arguments, command.environment, command.start_folder,
                         command.limits.stack, plan.pause_path, plan.files.digest(), sandbox.folder()));

    const unsigned first_request = startup_ == Startup::warm ? SnapshotPlan::always : plan.first_request;
    const unsigned number = ++entry->requests;
    if (number == first_request || first_request == SnapshotPlan::always) {
        const std::lock_guard lock(entry->mutex);
        if (!entry->was_tried) entry->snapshot = take_snapshot(sandbox, command, plan, stop);
        entry->was_tried = true;
    }
    const std::optional<Snapshot> snapshot = entry->was_tried ? entry->snapshot : std::nullopt;
    if (!snapshot) return std::nullopt;
    // A driver is not what the run would have started, so the run is not charged for its start.
    const Duration start_time = plan.driver.empty() ? snapshot->start_time : Duration();
    if (start_time > command.limits.cpu / 2) return std::nullopt;
    RunOutcome outcome = sandbox.run(for_resuming(std::move(request), snapshot->image, plan), stop);
    outcome.result.cpu += start_time;
    outcome.result.wall += start_time;
    if (!is_conclusive(outcome, command.limits) ||
        (plan.needs_confirming && plan.needs_confirming(outcome.files)))
        return std::nullopt;
    return outcome;
}

}  // namespace grader::runner
