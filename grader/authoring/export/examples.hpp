// This file exports a package's example submissions, with their labels.
#pragma once

#include <string>

#include "authoring/export/export.hpp"

namespace grader::authoring {

/// The tests must have been exported, because a label may name a group.
void export_examples(const problem::Package& package, ExportFormat format, Export& result);

/// Makes each C, C++ or Pascal source define those of the problem's macros that it uses, since another judge
/// would not.
Files defining_macros(Files files, const problem::Problem& problem);

}  // namespace grader::authoring
