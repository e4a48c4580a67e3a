#pragma once

#include <span>
#include <string>
#include <vector>

namespace grader::server::http {

/// Returns whether the path fits a pattern such as "/problems/*". If the path fits, `arguments` receives the
/// segments that each "*" stands for.
bool matches(std::string_view pattern, std::span<const std::string> path,
             std::vector<std::string>& arguments);

}  // namespace grader::server::http
