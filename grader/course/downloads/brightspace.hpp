// This file reads the names in Brightspace's download of an assignment's submissions.
#pragma once

#include <optional>
#include <string_view>

#include "course/downloads/platform_name.hpp"

namespace grader::course {

/// Reads "123-4567 - Jane Doe - Oct 5, 2026 1159 PM", with or without " - " and a file's name after it.
std::optional<PlatformName> read_brightspace_name(std::string_view name);

/// Returns whether `name` starts with Brightspace's two numbers, whatever follows them.
bool starts_like_brightspace(std::string_view name);

}  // namespace grader::course
