#pragma once

#include <filesystem>
#include <functional>

#include "base/digest.hpp"
#include "language/recipe.hpp"

namespace grader {

class Executor;

/// One installation of a recipe's tool.
struct Toolchain {
    const Recipe* recipe = nullptr;
    /// The real program, not a version manager's stand-in for it.
    std::filesystem::path tool;
    /// What the sandbox must show for it to work.
    std::vector<std::filesystem::path> needs{};
    /// Changes when the installation does.
    Digest fingerprint{};

    /// The placeholders that depend on the toolchain alone.
    std::map<std::string, Words> placeholders() const;
    /// Asks the tool. If it does not say, the start of the fingerprint stands in.
    std::string version() const;
};

/// Offers each installation on $PATH in turn, until `accept` returns true.
void find_toolchains(const Recipe& recipe, const Executor& executor,
                     const std::function<bool(const Toolchain&)>& accept);

/// Every executable file of this name in the absolute folders of $PATH.
std::vector<std::filesystem::path> find_on_path(const std::string& name);

}  // namespace grader
