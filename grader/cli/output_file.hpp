// Files that the user names for a command to write.
#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

namespace grader::cli {

/// Throws InputError if it is plain already that nothing can be written there, so that no work is wasted.
void check_output_file(const std::string& path);

/// Readers see the old file or the whole new one. Throws InputError.
void write_output_file(const std::string& path, std::string_view content, mode_t mode = 0666);

}  // namespace grader::cli
