#pragma once

#include "package/package.hpp"

namespace grader {

/// Reads the tests of a folder that holds NAME.in files, at any depth, with NAME.ans or NAME.out beside them.
void read_plain_folder(Package& package, Diagnostics& diagnostics);

}  // namespace grader
