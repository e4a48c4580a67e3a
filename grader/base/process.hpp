// Starting programs that we trust, outside the sandbox. Only process.cpp sees Boost.Process.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace grader {

/// Starts `program` with `channel` as its standard input and an empty environment. The caller waits for it.
pid_t start_with_channel(const std::filesystem::path& program, int channel);

/// What `program` prints, run from the root folder; nothing if it fails or takes more than a few seconds.
std::optional<std::string> output_of(const std::filesystem::path& program,
                                     const std::vector<std::string>& args);

}  // namespace grader
