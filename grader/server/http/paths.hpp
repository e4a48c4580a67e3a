#pragma once

#include <span>
#include <string>
#include <vector>

namespace grader::server::http {

/// A pattern reads like "/problems/*". If the path fits, `arguments` becomes the parts that "*" stands for.
bool matches(std::string_view pattern, std::span<const std::string> path,
             std::vector<std::string>& arguments);

}  // namespace grader::server::http
