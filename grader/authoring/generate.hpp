#pragma once

#include <string>
#include <vector>

#include "authoring/test_data.hpp"

namespace grader::authoring {

/// Files are named by their path beneath the data folder.
struct Generation {
    std::vector<std::string> written;
    std::vector<std::string> removed;
    std::size_t unchanged = 0;
    std::vector<GenerationStep> steps;
    /// With an error among them, nothing was written.
    Diagnostics findings;
};

/// Writes a package's inputs, answers and manifest. Everything is made and validated before anything is
/// written. Only files that `generate` made are replaced or removed, unless `force`. Throws InputError.
Generation generate(const problem::Package& package, bool force, const judge::JudgeContext& tools,
                    judge::Observer& observer, const std::stop_token& stop);

/// Makes every file again without the cache, and writes nothing. It is an error if one comes out differently,
/// or if the manifest or a file that is there is not what `generate` would write. Throws InputError.
Generation check_generation(const problem::Package& package, const judge::JudgeContext& tools,
                            judge::Observer& observer, const std::stop_token& stop);

}  // namespace grader::authoring
