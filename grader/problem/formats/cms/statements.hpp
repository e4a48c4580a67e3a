// This file finds the statements of a CMS task, in statement/ or testo/.
#pragma once

#include "problem/package/statement_source.hpp"

namespace grader::problem {

Statements list_cms_statements(const fs::path& root);

}  // namespace grader::problem
