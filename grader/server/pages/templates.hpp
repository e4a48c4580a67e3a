// This file fills in the mustache templates in templates/. The newline that ends a file is not part of the
// result.
#pragma once

#include "base/json.hpp"
#include "server/mount.hpp"

namespace grader::server::pages {

/// Fills in a template that has no links. `name` is the template's file name without its extension.
std::string render_part(const std::string& name, const json::value& values);
/// Fills in a template that has links. The template writes each link as {{root}} followed by a path.
std::string render_part(const Mount& mount, const std::string& name, json::object values);

}  // namespace grader::server::pages
