// This file starts programs from snapshots, which saves the start of Python, a JVM or a test framework.
//
// A snapshot is the memory of a process that has started and is about to read the program. It is taken
// in a run that has the real command, but no submitted file and no input. A later run is an ordinary run in a
// fresh sandbox, whose first act is to copy that memory from a sealed file. So the sandbox's guarantees do
// not rest on this code, and no run can change what the next one starts from.
//
// The saver and the restorer in libraries/ do the work inside the sandbox.
#pragma once

#include <list>
#include <map>
#include <memory>
#include <mutex>

#include "runner/exec/startup.hpp"
#include "runner/sandbox/sandbox.hpp"
#include "runner/snapshot/plan.hpp"

namespace grader::runner {

/// This class is thread-safe.
class Snapshots {
public:
    Snapshots(Startup startup, unsigned jobs);

    /// Runs the request from a snapshot, and charges it the time that the start took. Returns nothing if
    /// there is no snapshot, or if the run crashed or ended near a limit. The caller must then start it in
    /// the ordinary way.
    std::optional<RunOutcome> try_run(Sandbox& sandbox, RunRequest request, const SnapshotPlan& plan,
                                      const Digest& toolchain, const std::stop_token& stop);

private:
    struct Entry;

    std::shared_ptr<Entry> entry_for(const Digest& key);

    Startup startup_;
    std::size_t max_entries_;
    std::mutex mutex_;
    /// The entry that was requested last comes first.
    std::list<std::shared_ptr<Entry>> entries_;
};

/// Returns saver.so and restorer.so, or nothing on a processor that they are not written for. The build
/// generates this function.
std::map<std::string, std::string_view> snapshot_libraries();

}  // namespace grader::runner
