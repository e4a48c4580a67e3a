// This file starts trusted programs, outside the sandbox. Only process.cpp includes Boost.Process.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace grader {

/// Starts `program` with an empty environment, and with the descriptor `channel` as its standard input. Its
/// standard output is discarded. The caller must wait for the returned process.
pid_t start_with_channel(const std::filesystem::path& program, int channel);

/// Runs `program` in the folder "/" and returns its standard output. Returns nothing if the program fails or
/// takes more than ten seconds.
std::optional<std::string> output_of(const std::filesystem::path& program,
                                     const std::vector<std::string>& args);

}  // namespace grader
