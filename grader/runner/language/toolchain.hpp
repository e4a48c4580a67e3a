// This file finds the installations of a language's compiler or interpreter, and the folders that they need.
#pragma once

#include <filesystem>
#include <functional>

#include "base/digest.hpp"
#include "runner/language/recipe.hpp"

namespace grader::runner {

class Executor;

/// Every compiler and program has this in its environment.
inline constexpr const char* online_judge_variable = "ONLINE_JUDGE=1";

/// A Toolchain is one installation of a recipe's tool.
struct Toolchain {
    const Recipe* recipe = nullptr;
    /// This is the real program, and never a version manager's shim.
    std::filesystem::path tool;
    /// The toolchain works only if the sandbox shows these paths.
    std::vector<std::filesystem::path> needs{};
    /// The tool itself reports where it looks for libraries, and which variables it needs to find them.
    std::vector<std::filesystem::path> library_paths{};
    Words library_variables{};
    /// This digest covers the content of the tool and of its runtime's files.
    Digest installation{};
    /// This is what stamp_now() returned when the toolchain was found.
    Digest stamp{};
    /// This digest combines `installation` and `stamp`, so it changes when the tool or a library does.
    Digest fingerprint{};

    /// Returns a digest of the sizes and modification times of the tool and its libraries, without reading
    /// any file. A result that differs from `stamp` means that `fingerprint` is out of date.
    Digest stamp_now() const;
    /// Returns whether the tool is the Python of a virtual environment or of a conda environment.
    bool is_python_environment() const;
    /// Returns the environment variables for both compiling and running.
    Words environment(const std::map<std::string, Words>& values) const;
    /// Returns "PATH=...", with which a shell finds this tool before any other installation.
    std::string path_variable() const;

    /// Returns the placeholders that depend on the toolchain alone.
    std::map<std::string, Words> placeholders() const;
    /// Asks the tool for its version. If the tool does not say, the result holds the start of `installation`.
    std::string version() const;
};

/// Calls `accept` with each installation on $PATH in turn, until it returns true.
void find_toolchains(const Recipe& recipe, const Executor& executor,
                     const std::function<bool(const Toolchain&)>& accept);

/// Returns every executable file of this name in the absolute folders of $PATH.
std::vector<std::filesystem::path> find_on_path(const std::string& name);

}  // namespace grader::runner
