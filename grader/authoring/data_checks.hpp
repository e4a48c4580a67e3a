// This file has the checks that `verify` makes on a package's data and validators, besides validating the
// inputs.
#pragma once

#include "authoring/test_data.hpp"

namespace grader::authoring {

/// Checks that the data matches the manifest, that no test is a duplicate, that the input validators refuse
/// junk, and that the output validator accepts the answers. It also runs the tests in invalid_input,
/// invalid_output and valid_output.
void check_data(const problem::Package& package, const TestData& data, const judge::Policy& policy,
                Diagnostics& findings, const judge::JudgeContext& context, const std::stop_token& stop);

}  // namespace grader::authoring
