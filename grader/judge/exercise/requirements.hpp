// This file checks that the libraries and programs that an exercise needs are installed.
#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "problem/exercise.hpp"
#include "runner/language/language.hpp"

namespace grader::judge {

struct Requirement {
    /// The name is that of a program, a Python module or distribution, a jar in /usr/share/java, or a header
    /// or library for C and C++.
    std::string name;
    /// Debian has the requirement in this package. The name is empty if the package is not known.
    std::string package{};
    /// This text says how to get the requirement, where naming the package is not enough.
    std::string hint{};
    /// This name, unless it is empty, will do in place of `name`.
    std::string alternative{};
};

Requirement assertj_requirement();

/// Returns whether the tests include the headers of Catch2's version 3, and do not bring that framework.
bool needs_installed_catch3(const problem::Exercise& exercise);

/// Returns what the framework needs besides its language.
std::vector<Requirement> requirements_of_framework(const std::string& framework);

/// Returns what the exercise declares, and what its framework, its build command and its cases need.
std::vector<Requirement> requirements_of(const problem::Exercise& exercise);

/// Returns a sentence for each requirement that a sandboxed program of this toolchain cannot find, which says
/// how to install it.
Words lacking_requirements(const std::vector<Requirement>& requirements, const runner::Toolchain& toolchain,
                           runner::Executor& executor, const std::stop_token& stop);

/// Returns the code of the first language among Python, C++ and Java that has the requirement, if any has.
std::optional<std::string> language_that_has(const std::string& name, runner::Languages& languages,
                                             const std::stop_token& stop);

}  // namespace grader::judge
