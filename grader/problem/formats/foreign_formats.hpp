// This file recognises the formats that grader does not read, so that none of them is taken for a plain
// folder of tests.
#pragma once

#include <set>
#include <string>

#include "base/base.hpp"
#include "base/files.hpp"
#include "base/units.hpp"

namespace grader::problem {

/// start_of_text() reads at most this many bytes.
inline constexpr Bytes text_start_size = 256 * KiB;

/// Throws InputError, with the format's name, if the folder belongs to another judge or to a test framework.
/// `files` are the paths to look at, relative to `root`.
void refuse_foreign_format(const fs::path& root, const std::set<std::string>& files);

/// Returns the first 256 KiB of a file, which are enough to identify it, or "" if the file cannot be read.
std::string start_of_text(const fs::path& path);

}  // namespace grader::problem
