// package: reads a problem, in whatever format it comes, into a Problem and the material around it.
//
// Loading runs nothing and writes nothing into the package. Test files that are still to be generated are
// listed like the others, and do not exist yet.
#pragma once

#include <memory>
#include <optional>

#include "base/base.hpp"
#include "base/files.hpp"
#include "base/temporary_folder.hpp"
#include "model/model.hpp"
#include "package/generation_plan.hpp"
#include "package/program_files.hpp"

namespace grader {

struct Example {
    /// Named like "accepted/plain.cpp".
    ProgramSource source;
    std::optional<Expectation> expectation;
};

struct Package {
    /// Where the files are: the folder itself, or where its archive was unpacked.
    fs::path root;
    /// Where the tests are.
    fs::path data;
    Problem problem{};
    std::vector<Example> examples{};
    std::vector<ProgramSource> input_validators{};
    GenerationPlan plan{};
    /// Holds an unpacked archive.
    std::shared_ptr<TemporaryFolder> unpacked{};

    /// Where the package's files really are, links followed: what no program may see.
    std::vector<fs::path> private_paths() const;
};

/// Throws InputError with all that is wrong, and else adds any warnings to `diagnostics`. The paths in both
/// start with `path`, also for an archive.
Package load_package(const fs::path& path, Diagnostics& diagnostics);

/// Makes the paths in diagnostics about an unpacked archive start with the archive's own.
std::vector<Diagnostic> as_user_knows_them(std::vector<Diagnostic> diagnostics, const fs::path& root,
                                           const fs::path& path);

}  // namespace grader
