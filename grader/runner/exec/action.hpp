// A sandboxed run with what the cache and the time limit need to know about it, and its result.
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

/// The runs that one piece of work has remembered, and may so take for new.
class FreshRuns {
public:
    void add(const Digest& key);
    bool contains(const Digest& key) const;

private:
    mutable std::mutex mutex_;
    std::set<Digest> keys_;
};

struct Action {
    /// For the log.
    std::string label;
    RunRequest request;
    /// Stands for all that the command uses from outside its own files, a lent file included.
    Digest toolchain{};
    /// Makes this a timed run, whose CPU limit is then set a little above. A time near the limit is measured
    /// again with nothing else running, and is never remembered.
    std::optional<Duration> time_limit{};
    /// If set, a remembered result will do only if it is one of these, and a new one joins them.
    FreshRuns* fresh_runs = nullptr;
    /// The cache neither takes nor gives a result that fails this, such as one that would be a judge error.
    /// With a partner, it is asked about the partner.
    bool (*remember_if)(const RunResult&) = nullptr;
    /// Lets a timed run go on for this long, to see by how much it misses its limit.
    Duration watch_for{};
    /// A program at the other end of its standard streams.
    std::optional<RunRequest> partner{};
    /// If not, the cache is neither asked nor told.
    bool uses_cache = true;
    /// Of the files that are brought back, these are not wanted.
    std::vector<std::string> unwanted_files{};
};

/// Without a partner, the parts of the dialogue that are about one stay empty.
struct ActionResult : Dialogue {
    bool cached = false;
    int measurements = 1;
};

}  // namespace grader::runner
