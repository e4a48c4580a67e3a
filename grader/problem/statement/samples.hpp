#pragma once

#include "problem/package/statement_source.hpp"

namespace grader::problem {

/// Returns a sample's HTML. `number` counts from 1.
std::string render_sample(const Sample& sample, std::size_t number);

}  // namespace grader::problem
