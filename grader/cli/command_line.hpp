// Only command_line.cpp sees CLI11, which is heavy to compile.
#pragma once

#include "cli/cli.hpp"

namespace grader {

using CommandFunction = Status (*)(const Options&);

/// Returns the command to run; null if the words asked only for help or the version, which is then printed.
/// Throws InputError for words that make no sense.
CommandFunction parse_command_line(int count, char** words, Options& options);

}  // namespace grader
