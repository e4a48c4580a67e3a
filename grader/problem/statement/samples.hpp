#pragma once

#include "problem/package/statement_source.hpp"

namespace grader::problem {

/// `number` counts from 1.
std::string render_sample(const Sample& sample, std::size_t number);

}  // namespace grader::problem
