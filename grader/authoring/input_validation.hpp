// This file runs a package's input validators.
#pragma once

#include <string>
#include <vector>

#include "authoring/package_programs.hpp"

namespace grader::authoring {

struct Validation {
    /// Whether at least one validator could be run on this machine.
    bool was_checked = false;
    std::vector<ProgramRun> acceptances;
    std::vector<ProgramRun> refusals;

    bool is_proven_valid() const { return was_checked && refusals.empty(); }
};

/// Runs every input validator on `input`, with the arguments and files of `test`. A validator that cannot be
/// run on this machine gets a warning.
Validation validate_input(PackagePrograms& programs, const problem::TestCase& test, const Blob& input,
                          Diagnostics& findings, const std::stop_token& stop);

std::string describe_refusal(const PackagePrograms& programs, const ProgramRun& refusal);

/// Returns what a validator that uses testlib or grader's own validator library (authoring/kit) logged about
/// the bounds that the input reaches. Returns "" for any other validator.
std::string overview_of(const ProgramRun& acceptance);

}  // namespace grader::authoring
