#pragma once

#include <optional>
#include <string>

namespace grader::cli {

enum class Echo { on, off };

/// Asks on standard error for one line. Nothing if standard input is no terminal, or the answer is empty.
std::optional<std::string> prompt(const std::string& question, Echo echo);

}  // namespace grader::cli
