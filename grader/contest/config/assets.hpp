#pragma once

#include <map>
#include <string>
#include <string_view>

namespace grader::contest {

/// Returns the files of contest/config/assets/. The build generates this function.
std::map<std::string, std::string_view> setup_assets();

}  // namespace grader::contest
