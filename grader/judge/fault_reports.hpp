// This file reads what sanitizers and runtimes print when a program dies.
//
// The program can forge such a report. So a fault's kind comes from a fixed list, and its place must be a
// line of the program's own source. Only the fault's details repeat what was printed.
#pragma once

#include <span>
#include "base/bundle.hpp"
#include "problem/judgement.hpp"

namespace grader::judge {

/// Returns the first line of `sources` that one of the frames names, as "main.c:12" does.
std::optional<problem::Fault> first_place_among(std::span<const std::string> frames, const Files& sources);

/// Returns the kind of a fault, in a beginner's words, from the name of its exception.
std::string kind_of_exception(std::string_view name);

/// Reads a report of AddressSanitizer or UBSan. Returns nothing if it names no line of `sources`.
std::optional<problem::Fault> read_sanitizer_report(std::string_view errors, const Files& sources);

/// Reads a traceback of Python or the JVM. Returns nothing if it names no line of `sources`.
std::optional<problem::Fault> read_traceback(std::string_view errors, const Files& sources);

}  // namespace grader::judge
