// What `verify` asks of a package's data and validators, besides that its inputs are valid.
#pragma once

#include "authoring/test_data.hpp"

namespace grader::authoring {

/// Checks the manifest, duplicates, the answers against the output validator, the validators against junk,
/// and invalid_input, invalid_output and valid_output.
void check_data(const problem::Package& package, const TestData& data, const judge::Policy& policy,
                Diagnostics& findings, const judge::JudgeContext& tools, const std::stop_token& stop);

}  // namespace grader::authoring
