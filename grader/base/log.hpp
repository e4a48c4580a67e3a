// This file logs to standard error, through spdlog. Only log.cpp includes spdlog, which is slow to compile.
#pragma once

#include <string_view>

namespace grader::log {

enum class Level { quiet, normal, verbose };

void set_level(Level level);
bool is_quiet();
bool is_verbose();

/// Logs a message that is shown only with -v.
void detail(std::string_view message);
/// Logs a warning, which is shown unless -q is given.
void warning(std::string_view message);

}  // namespace grader::log
