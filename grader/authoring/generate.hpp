#pragma once

#include "judge/judge.hpp"
#include "package/package.hpp"

namespace grader {

/// Files are named by their path beneath the data folder.
struct Generation {
    std::vector<std::string> written;
    std::vector<std::string> removed;
    std::size_t unchanged = 0;
    /// With an error among them, nothing was written.
    Diagnostics findings;
};

/// Writes a package's inputs, answers and manifest. Everything is made and validated before anything is
/// written. Only files that `generate` made are replaced or removed, unless `force`. Throws InputError.
Generation generate(const Package& package, bool force, const Tools& tools, Observer& observer,
                    const std::stop_token& stop);

}  // namespace grader
