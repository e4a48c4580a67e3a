#pragma once

#include "problem/package/package.hpp"

namespace grader::problem {

/// Reads what someone wants judged on `package`, which the user named as `package_path`. Nothing of the
/// package's secrets comes with it, through a link or by lying in its folder. Throws InputError.
runner::Submission read_hand_in(const fs::path& path, const Package& package, const fs::path& package_path);

}  // namespace grader::problem
