// This file says where a command can be paused for a snapshot. snapshots.hpp explains snapshots.
#pragma once

#include <string>
#include <vector>

#include "base/blob.hpp"

namespace grader::runner {

struct SnapshotPlan {
    /// A JVM that was restored gives objects other hash codes than one that starts. So that luck decides no
    /// verdict, a plan that runs a Java program is used `always`, and not only once the command was repeated.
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
};

/// grader's own programs pause by asking whether this file exists.
inline constexpr const char* explicit_pause_path = ".grader/pause";

}  // namespace grader::runner
