// This file declares the two formats of exercises: a folder with exercise.yaml, and an exercise of Exercism.
#pragma once

#include "problem/package/package.hpp"

namespace grader::problem {

inline constexpr const char* exercise_file_name = "exercise.yaml";

bool is_exercise(const fs::path& root);
void load_exercise(Package& package, const Answers& answers, Diagnostics& diagnostics);

bool is_exercism_exercise(const fs::path& root);
void load_exercism_exercise(Package& package, const Answers& answers, Diagnostics& diagnostics);

}  // namespace grader::problem
