#pragma once

#include <string>
#include <vector>

#include "authoring/test_data.hpp"

namespace grader::authoring {

/// Reports what `generate` did. Files are named by their path beneath the data folder.
struct Generation {
    std::vector<std::string> written;
    std::vector<std::string> removed;
    std::size_t unchanged = 0;
    std::vector<GenerationStep> steps;
    /// If the findings hold an error, nothing was written.
    Diagnostics findings;
};

/// Writes a package's inputs, answers and manifest. Everything is made and validated before anything is
/// written. Without `force`, only files that `generate` made are replaced or removed. Throws InputError.
Generation generate(const problem::Package& package, bool force, const judge::JudgeContext& context,
                    judge::Observer& observer, const std::stop_token& stop);

/// Makes every file again without the cache, and writes nothing. It is an error if a file comes out
/// differently, or if the manifest or an existing file is not what `generate` would write. Throws InputError.
Generation check_generation(const problem::Package& package, const judge::JudgeContext& context,
                            judge::Observer& observer, const std::stop_token& stop);

}  // namespace grader::authoring
