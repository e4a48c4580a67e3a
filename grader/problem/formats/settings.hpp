// This file reads the kinds of setting that several formats have.
#pragma once

#include <string>

#include "base/base.hpp"
#include "base/files.hpp"
#include "base/rational.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"

namespace grader::problem {

/// Reports each key of the map that is neither `read` nor `harmless`. A key that may change a verdict is an
/// error, and any other is a warning.
void check_settings(const Yaml& map, const Words& read, const Words& harmless, Diagnostics& diagnostics);

/// Reads the name of a file that takes the place of a standard stream. No value, or "", means the stream.
std::string stream_file_name(const Yaml& value);

/// Reads a number of points, which must not be negative.
Rational read_points(const Yaml& value);

/// Returns the path of a file that a setting names, relative to `folder`. Throws unless the file is there.
fs::path named_file(const fs::path& folder, const std::string& name, const Yaml& place);

}  // namespace grader::problem
