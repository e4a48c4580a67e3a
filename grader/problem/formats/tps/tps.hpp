// This file loads a task of TPS, the IOI's task preparation system.
#pragma once

#include "problem/package/package.hpp"

namespace grader::problem {

bool is_tps_task(const fs::path& root);
void load_tps_task(Package& package, const Answers& answers, Diagnostics& diagnostics);

}  // namespace grader::problem
