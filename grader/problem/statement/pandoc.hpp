#pragma once

#include <boost/json/value.hpp>

#include "problem/statement/latex_source.hpp"
#include "runner/exec/exec.hpp"

namespace grader::problem {

/// Runs pandoc on `text` in the sandbox. Returns nothing if pandoc is not installed.
std::optional<runner::RunOutcome> call_pandoc(const Words& options, const std::string& text,
                                              runner::Executor& executor, const std::stop_token& stop);

/// Runs pandoc in the sandbox, and returns the document's syntax tree. Whatever pandoc leaves out gets a
/// warning. If pandoc is missing or cannot parse the text, this gives a warning and returns nothing.
std::optional<boost::json::value> run_pandoc(const LatexSource& latex, Diagnostics& diagnostics,
                                             runner::Executor& executor, const std::stop_token& stop);

}  // namespace grader::problem
