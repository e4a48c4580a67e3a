// This file gives access to the templates, styles and scripts that are built into the program.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace grader::course {

/// Returns the files of course/assets/, keyed by file name. The build generates this function.
std::map<std::string, std::string_view> classroom_assets();

inline std::string_view classroom_asset(const std::string& name) {
    static const std::map<std::string, std::string_view> assets = classroom_assets();
    return assets.at(name);
}

}  // namespace grader::course
