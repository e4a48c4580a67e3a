// This file exports a package's statements and attachments.
#pragma once

#include <vector>

#include "authoring/export/export.hpp"

namespace grader::authoring {

/// `tests` are the package's tests with their files made.
void export_statements(const problem::Package& package, const std::vector<problem::TestCase>& tests,
                       ExportFormat format, const Typesetter& typeset, Export& result);

}  // namespace grader::authoring
