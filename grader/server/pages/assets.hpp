// This file serves the styles, scripts and fonts, which are all built into the program.
#pragma once

#include <string>

namespace grader::server::pages {

/// Returns the asset's path with a digest of its content in the query, so that browsers can cache it safely.
const std::string& asset_path(const std::string& name);

/// Returns the content of a file in assets/.
std::string_view own_asset(const std::string& name);

}  // namespace grader::server::pages
