// This file reads the names in Moodle's download of all submissions.
#pragma once

#include <optional>
#include <string_view>

#include "course/downloads/platform_name.hpp"

namespace grader::course {

/// Reads "Jane Doe_123_assignsubmission_file", with or without "_" and a file's name after it. The name and
/// the number may be a group's, and the default group has no number.
std::optional<PlatformName> read_moodle_name(std::string_view name);

}  // namespace grader::course
