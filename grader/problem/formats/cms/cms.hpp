// This file loads a task in CMS's Italian layout, with task-maker's additions.
#pragma once

#include "problem/package/package.hpp"

namespace grader::problem {

bool is_cms_task(const fs::path& root);
void load_cms_task(Package& package, const Answers& answers, Diagnostics& diagnostics);

}  // namespace grader::problem
