#pragma once

#include <boost/json/value.hpp>

#include "problem/statement/latex_source.hpp"
#include "runner/exec/exec.hpp"

namespace grader::problem {

/// Pandoc's tree of the document, made in the sandbox. What pandoc leaves out gets a warning. Nothing, and a
/// warning, if pandoc is missing or cannot parse it.
std::optional<boost::json::value> run_pandoc(const LatexSource& latex, Diagnostics& diagnostics,
                                             runner::Executor& executor, const std::stop_token& stop);

}  // namespace grader::problem
