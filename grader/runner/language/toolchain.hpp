#pragma once

#include <filesystem>
#include <functional>

#include "base/digest.hpp"
#include "runner/language/recipe.hpp"

namespace grader::runner {

class Executor;

/// Every compiler and program has this in its environment.
inline constexpr const char* online_judge_variable = "ONLINE_JUDGE=1";

/// One installation of a recipe's tool.
struct Toolchain {
    const Recipe* recipe = nullptr;
    /// The real program, not a version manager's stand-in for it.
    std::filesystem::path tool;
    /// What the sandbox must show for it to work.
    std::vector<std::filesystem::path> needs{};
    /// Where the tool itself says that it looks for libraries, and the variables that it needs to find them.
    std::vector<std::filesystem::path> library_paths{};
    Words library_variables{};
    /// Changes when the tool or its runtime does.
    Digest installation{};
    /// What stamp_now() gave when the toolchain was found.
    Digest stamp{};
    /// Changes when the installation or one of its libraries does.
    Digest fingerprint{};

    /// A quick look at the sizes and times of the tool and its libraries.
    Digest stamp_now() const;
    /// Returns whether the tool is the Python of a virtual environment or of a conda environment.
    bool is_python_environment() const;
    /// For compiling and for running.
    Words environment(const std::map<std::string, Words>& values) const;

    /// The placeholders that depend on the toolchain alone.
    std::map<std::string, Words> placeholders() const;
    /// Asks the tool. If it does not say, the start of `installation` stands in.
    std::string version() const;
};

/// Offers each installation on $PATH in turn, until `accept` returns true.
void find_toolchains(const Recipe& recipe, const Executor& executor,
                     const std::function<bool(const Toolchain&)>& accept);

/// Every executable file of this name in the absolute folders of $PATH.
std::vector<std::filesystem::path> find_on_path(const std::string& name);

}  // namespace grader::runner
