// Logs go to standard error, through spdlog. Its header is heavy, so only log.cpp sees it.
#pragma once

#include <string_view>

namespace grader::log {

enum class Level { quiet, normal, verbose };

void set_level(Level level);
bool is_quiet();
bool is_verbose();

/// Shown with -v.
void detail(std::string_view message);
/// Shown unless -q is given.
void warning(std::string_view message);

}  // namespace grader::log
