// This file defines an action, which is a sandboxed run together with its rules for caching and timing.
#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/digest.hpp"
#include "runner/exec/dialogue.hpp"
#include "runner/sandbox/sandbox.hpp"

namespace grader::runner {

/// This set holds the keys of the runs that one judging has made itself. With --rerun, only those runs may be
/// taken from the cache.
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
    /// This digest covers everything that the command uses besides its own files, a lent file included.
    Digest toolchain{};
    /// A time limit makes this a timed run, whose CPU limit is set a little above it. A time near the limit
    /// is measured again with nothing else running, and is never cached.
    std::optional<Duration> time_limit{};
    /// If this is set, a cached result is used only if its key is in the set, and a new result's key is
    /// added.
    FreshRuns* fresh_runs = nullptr;
    /// A result that fails this test is neither stored nor reused. Use it to keep judge errors out of the
    /// cache. In a dialogue, the test is applied to the partner's result.
    bool (*remember_if)(const RunResult&) = nullptr;
    /// A timed run may use this much CPU time, which shows by how much it misses its limit.
    Duration watch_for{};
    /// The partner, such as an interactor, is connected to the program's standard input and output.
    std::optional<RunRequest> partner{};
    /// If this is false, the cache is neither read nor written.
    bool uses_cache = true;
    /// These names are dropped from the files that the run brings back.
    std::vector<std::string> unwanted_files{};
};

/// For an action without a partner, the members of Dialogue that describe the partner stay empty.
struct ActionResult : Dialogue {
    bool cached = false;
    int measurements = 1;
};

}  // namespace grader::runner
