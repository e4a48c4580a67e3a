// Reading what sanitizers and runtimes print as a program dies.
//
// The program can print anything in their place. So a fault's kind comes from a fixed list and its place must
// be a line of the program's own source; only its details repeat what was printed.
#pragma once

#include "base/bundle.hpp"
#include "problem/judgement.hpp"

namespace grader::judge {

/// From AddressSanitizer or UBSan.
std::optional<problem::Fault> read_sanitizer_report(std::string_view errors, const Files& sources);

/// From Python or the JVM.
std::optional<problem::Fault> read_traceback(std::string_view errors, const Files& sources);

}  // namespace grader::judge
