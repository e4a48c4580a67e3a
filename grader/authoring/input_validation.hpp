// Running a package's input validators.
#pragma once

#include <string>
#include <vector>

#include "authoring/package_programs.hpp"

namespace grader::authoring {

struct Validation {
    /// Whether there is a validator that can be run here.
    bool was_checked = false;
    std::vector<ProgramRun> acceptances;
    std::vector<ProgramRun> refusals;

    bool is_proven_valid() const { return was_checked && refusals.empty(); }
};

/// `test` gives the arguments and files. A validator that cannot be run here gets a warning.
Validation validate_input(PackagePrograms& programs, const problem::TestCase& test, const Blob& input,
                          Diagnostics& findings, const std::stop_token& stop);

std::string describe_refusal(const PackagePrograms& programs, const ProgramRun& refusal);

/// What a validator of our kit or of testlib says about the bounds that the input reaches; else nothing.
std::string overview_of(const ProgramRun& acceptance);

}  // namespace grader::authoring
