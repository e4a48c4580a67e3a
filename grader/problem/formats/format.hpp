// This file defines the package format, which recognises a folder and reads it into a Package.
#pragma once

#include <string>
#include <vector>

#include "problem/package/package.hpp"

namespace grader::problem {

struct PackageFormat {
    /// Names the format in messages, as in "is a Polygon package".
    std::string name;
    /// Returns whether the folder is in this format.
    bool (*detect)(const fs::path& root);
    /// Reads the folder `package.root` into the package, and sets `package.conventions`. A fault is added to
    /// `diagnostics` or thrown as an InputError.
    void (*load)(Package& package, const Answers& answers, Diagnostics& diagnostics);
};

/// Returns the formats in the order in which they are tried. The list may be changed only while nothing is
/// being loaded.
std::vector<PackageFormat>& package_formats();

}  // namespace grader::problem
