// The area `cli` reads the command line and connects the other areas. Each file in commands/ has one command:
// its options, its flags and its work.
#pragma once

namespace grader::cli {

/// These are the exit statuses. Where several apply, the highest is given.
enum class Status { done = 0, found_something = 1, unusable_input = 2, grader_failed = 3 };

/// Every command takes --json, --verbose and --quiet, so the options of each command derive from this struct.
struct OutputOptions {
    bool json = false;
    bool verbose = false;
    bool quiet = false;
};

/// Runs the whole program, and returns its exit status.
int run_command_line(int count, char** words);

}  // namespace grader::cli
