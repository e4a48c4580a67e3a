// This file supplies testlib.h to the programs of packages that leave it out because their own judge has it.
#pragma once

#include <string>

#include "base/bundle.hpp"
#include "base/files.hpp"

namespace grader::problem {

/// Returns the folder in which a user keeps testlib for all problems.
fs::path shared_testlib_folder();

/// Returns whether a source includes testlib.h, which neither the files nor the system's headers have.
bool lacks_testlib(const Files& files);

/// Adds the user's testlib.h to a program that lacks it, if the user has one.
void add_shared_testlib(Files& files);

/// Says where to put testlib.h.
std::string testlib_hint();

}  // namespace grader::problem
