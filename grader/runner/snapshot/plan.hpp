// This file says where a command can be paused for a snapshot. snapshots.hpp explains snapshots.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/blob.hpp"

namespace grader::runner {

struct SnapshotPlan {
    /// This value of `first_request` suits a start that is so slow that other runs should wait for the
    /// snapshot, as a JVM's or a test framework's is.
    static constexpr unsigned always = 1;

    /// The command pauses at its first stat() of a path that ends in this text. Until then it must have read
    /// no input, and no file of the working folder that is not among `files`.
    std::string pause_path;
    /// This bundle stands in for the program while the snapshot is taken.
    Blob files;
    /// The snapshot is taken at this request of the command. The default suits a command whose snapshot costs
    /// two starts, and saves most of one in each run.
    unsigned first_request = 3;
    /// If this command is given, the snapshot is taken of it. It gets the run's own command on standard
    /// input, with a zero byte after each word.
    std::vector<std::string> driver{};
    /// If this is true, a run that has files besides its program starts in the ordinary way. A JVM needs
    /// that, because such a file could be a jar, and the JVM lists its class path as it starts.
    bool reads_folder_at_start = false;
    /// This function gets the bundle of the run's collected files. If it returns true, the run is repeated
    /// with an ordinary start.
    std::function<bool(const Blob&)> needs_confirming{};
};

/// grader's own programs pause by asking whether this file exists.
inline constexpr const char* explicit_pause_path = ".grader/pause";

}  // namespace grader::runner
