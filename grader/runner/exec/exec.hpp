// Actions are sandboxed runs whose results are remembered. They run on a fixed number of CPU slots.
//
// This is the only code that uses the cache. An action's key covers its command, environment, limits, the
// content of its files and its toolchain's fingerprint.
#pragma once

#include <optional>
#include <stop_token>
#include <string>

#include "runner/cache/cache.hpp"
#include "runner/exec/action.hpp"
#include "runner/exec/measuring.hpp"
#include "runner/exec/slots.hpp"
#include "runner/sandbox/sandbox.hpp"

namespace grader::runner {

/// A cache in a shared home folder must not answer with another processor's times.
std::string processor_model();

/// Whether running again can be expected to give the same.
bool is_repeatable(const RunResult& result);

inline bool exits_cleanly(const RunResult& result) {
    return result.exited_with(0);
}

/// Safe to use from many threads; each call waits for a free slot.
class Executor {
public:
    Executor(Host& host, Cache& cache, unsigned jobs);

    Host& host() const { return host_; }
    unsigned jobs() const { return slots_.count(); }
    /// Stands for this version of grader, the kind of sandbox and the processor.
    const Digest& machine() const { return machine_; }

    /// Saves reading a large file again that is known not to have changed.
    const Digest& digest_of(const Blob& blob) const { return cache_.digest_of(blob); }

    /// Of standard error, and of the output of a run that was stopped, only the two ends are kept.
    ActionResult run(Action action, const std::stop_token& stop);

    /// For checks that need to pass only once on this machine.
    bool has_passed(const Digest& check) const;
    void note_as_passed(const Digest& check);

    /// Neither asks the cache nor tells it.
    RunOutcome run_once(const RunRequest& request, const std::stop_token& stop);

    /// For an action that makes one large file, `name`, to be lent to others: where that file is kept.
    /// Nothing if the action fails or the cache cannot hold the file.
    std::optional<std::filesystem::path> keep_file(Action action, const std::string& name,
                                                   const std::stop_token& stop);

    /// Where the cache has `blob`, so that a caller need not hold it in memory.
    std::optional<std::filesystem::path> path_of(const Blob& blob);

    /// Likewise, after putting it there.
    std::optional<std::filesystem::path> keep(const Blob& blob);

private:
    RecordKey key_of(const Action& action) const;
    ActionResult measure(const Action& action, bool rules_out_load, const std::stop_token& stop);

    Host& host_;
    Cache& cache_;
    Slots slots_;
    Measurer measurer_{slots_};
    Digest machine_;
};

}  // namespace grader::runner
