#pragma once

#include "problem/formats/icpc/metadata.hpp"

namespace grader::problem {

/// Reads the tests and groups in data/sample and data/secret, including those that are still to be generated.
void read_icpc_data(Package& package, const Metadata& metadata, Diagnostics& diagnostics);

}  // namespace grader::problem
