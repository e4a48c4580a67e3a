// This file defines an action, which is a sandboxed run together with its rules for caching and timing.
#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/digest.hpp"
#include "runner/exec/channels.hpp"
#include "runner/exec/dialogue.hpp"
#include "runner/sandbox/sandbox.hpp"
#include "runner/snapshot/plan.hpp"

namespace grader::runner {

/// This set holds the cache keys of the runs that were made while judging the current submission. With
/// --rerun, only those runs may be taken from the cache.
class FreshRuns {
public:
    void add(const Digest& key);
    bool contains(const Digest& key) const;

private:
    mutable std::mutex mutex_;
    std::set<Digest> keys_;
};

struct Action {
    /// The label names the action in the log.
    std::string label;
    RunRequest request;
    /// This digest covers what the command uses besides the request's bundles, such as the compiler and any
    /// LentFile. It is part of the cache key.
    Digest toolchain{};
    /// A time limit makes this a timed run, whose CPU limit is set a little above it. A time near the limit
    /// is measured again while no other sandbox runs, and is then not cached.
    std::optional<Duration> time_limit{};
    /// If this is set, a cached result is used only if its key is in the set, and a new result's key is
    /// added.
    FreshRuns* fresh_runs = nullptr;
    /// A result that fails this predicate is neither stored nor reused. Use it to keep judge errors out of
    /// the cache. If there is a partner, the predicate is applied to the partner's result.
    bool (*remember_if)(const RunResult&) = nullptr;
    /// A timed run may go on past its time limit up to this much CPU time, to show by how much it misses the
    /// limit.
    Duration watch_for{};
    /// The partner, such as an interactor, is connected to the program's standard input and output.
    std::optional<RunRequest> partner{};
    /// If this is false, the cache is neither read nor written.
    bool uses_cache = true;
    /// These names are dropped from the files that are collected after the run.
    std::vector<std::string> unwanted_files{};
    /// If this is true, the run is made while no other sandbox runs, and is reused only if no other process
    /// kept the machine busy meanwhile.
    bool needs_quiet_machine = false;
    /// If this is set, the partner is a manager, which talks to the program's processes through FIFOs.
    std::optional<Channels> channels{};
    /// If this is set, the run may start from a snapshot. That changes no result, so it is no part of the
    /// key.
    std::optional<SnapshotPlan> snapshot{};
};

/// For an action without a partner, the members of Dialogue that describe the partner stay empty.
struct ActionResult : Dialogue {
    bool cached = false;
    int measurements = 1;
};

}  // namespace grader::runner
