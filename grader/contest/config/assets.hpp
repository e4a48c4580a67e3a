#pragma once

#include <map>
#include <string>
#include <string_view>

namespace grader::contest {

/// Returns the contents of the files in contest/config/assets/, by name. The build generates this function.
std::map<std::string, std::string_view> setup_assets();

}  // namespace grader::contest
