#pragma once

#include <optional>
#include <string>

namespace grader::cli {

enum class Echo { on, off };

/// Asks a question on standard error, and returns the line that is typed. The result is empty if standard
/// input is not a terminal, or if the line is empty.
std::optional<std::string> prompt(const std::string& question, Echo echo);

}  // namespace grader::cli
