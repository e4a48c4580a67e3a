// The styles, scripts and fonts, which are all built into the program.
#pragma once

#include <string>

namespace grader::server::pages {

/// It changes with the content, so that browsers may keep what they got.
const std::string& asset_path(const std::string& name);

/// A file of assets/.
std::string_view own_asset(const std::string& name);

}  // namespace grader::server::pages
