// This header writes the files that a user names with flags such as --output.
#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

namespace grader::cli {

/// Throws InputError if the path clearly cannot be written. A command calls this first, so that no work is
/// wasted.
void check_output_file(const std::string& path);

/// Replaces the file atomically, so that a reader sees the old content or all of the new. Throws InputError.
void write_output_file(const std::string& path, std::string_view content, mode_t mode = 0666);

}  // namespace grader::cli
