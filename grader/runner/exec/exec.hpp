// This file runs actions in sandboxes, a fixed number at a time, and caches their results.
//
// An action's cache key covers its command, environment and limits, the content of its files, its toolchain's
// fingerprint and the machine.
#pragma once

#include <optional>
#include <stop_token>
#include <string>

#include "runner/cache/cache.hpp"
#include "runner/exec/action.hpp"
#include "runner/exec/measuring.hpp"
#include "runner/exec/slots.hpp"
#include "runner/exec/startup.hpp"
#include "runner/sandbox/sandbox.hpp"

namespace grader::runner {

/// Returns the processor's name. It is part of every cache key, because a cache in a shared home folder must
/// not answer with another processor's times.
std::string processor_model();

/// Returns false if the machine killed, paused or could not start the run, so that another run may end
/// differently.
bool is_repeatable(const RunResult& result);

inline bool exits_cleanly(const RunResult& result) {
    return result.exited_with(0);
}

/// This class is thread-safe. A call that runs a program waits for a free slot.
class Executor {
public:
    Executor(Host& host, Cache& cache, unsigned jobs, Startup startup = chosen_startup());

    Host& host() const { return host_; }
    Startup startup() const { return startup_; }
    unsigned jobs() const { return slots_.count(); }
    /// Returns a digest of grader's version, the kind of sandbox and of start, the processor and the shell's
    /// hard limits.
    const Digest& machine() const { return machine_; }

    /// Returns the blob's digest, without reading a large file that is known not to have changed.
    const Digest& digest_of(const Blob& blob) const { return cache_.digest_of(blob); }

    /// Runs the action, or returns its cached result. Only the start and the end of standard error are kept.
    /// The same holds for the output of a run that did not exit by itself.
    ActionResult run(Action action, const std::stop_token& stop);

    /// These two functions cache the success of a check, such as a compiler's self-test, that needs to pass
    /// only once on this machine.
    bool has_passed(const Digest& check) const;
    void note_as_passed(const Digest& check);

    /// Runs the request once, without the cache and without measuring it again.
    RunOutcome run_once(const RunRequest& request, const std::stop_token& stop);

    /// Runs an action that makes one large file called `name`, such as a precompiled header, and returns the
    /// file's path in the cache. Returns nothing if the action fails or the cache cannot hold the file.
    std::optional<std::filesystem::path> keep_file(Action action, const std::string& name,
                                                   const std::stop_token& stop);

    /// Returns the path of `blob` in the cache, so that a caller need not hold the blob in memory.
    std::optional<std::filesystem::path> path_of(const Blob& blob);

    /// Stores `blob` in the cache, and returns its path there.
    std::optional<std::filesystem::path> keep(const Blob& blob);

private:
    RecordKey key_of(const Action& action) const;
    ActionResult measure(const Action& action, bool rules_out_load, const std::stop_token& stop);

    Host& host_;
    Cache& cache_;
    Startup startup_;
    Slots slots_;
    Measurer measurer_{slots_};
    Digest machine_;
};

}  // namespace grader::runner
