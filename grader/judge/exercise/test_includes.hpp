// This file finds what a test source in C or C++ can include, so that its compilation is not repeated
// needlessly.
#pragma once

#include <string>

#include "base/bundle.hpp"

namespace grader::judge {

/// Returns whether the file is a part of a copy of Catch2 or Unity that an exercise brings.
bool is_framework_file(const File& file);

/// Returns those of `files` that are in `given`, and those whose names a returned file mentions. Hand-ins
/// that agree in these files share the compiled tests.
Files files_that_tests_see(const Files& files, const Files& given);

/// Returns the #include lines with which a source starts, as far as they name libraries and none of `files`.
/// Returns an empty text if none of them names a framework.
std::string leading_includes(const std::string& source, const Files& files);

}  // namespace grader::judge
