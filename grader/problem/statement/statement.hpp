// This file turns a problem's statement from Markdown, LaTeX or PDF into HTML, with its figures and samples
// inside.
//
// No markup is ever copied from a statement. Each format is parsed, and only StatementWriter makes elements,
// so a statement cannot bring a script or load anything.
#pragma once

#include <stop_token>

#include "base/html.hpp"
#include "problem/package/statement_source.hpp"
#include "runner/exec/exec.hpp"

namespace grader::problem {

/// Returns nothing if the package has no statement that can be read. Every fault of a statement is only a
/// warning. The executor runs pandoc for a LaTeX statement.
std::optional<Html> render_statement(const Package& package, std::vector<Sample> samples,
                                     runner::Executor& executor, Diagnostics& diagnostics,
                                     const std::stop_token& stop);

/// Works like render_statement(), for a statement in another language or for the editorial.
std::optional<Html> render_source(const Package& package, const StatementSource& source,
                                  std::vector<Sample> samples, runner::Executor& executor,
                                  Diagnostics& diagnostics, const std::stop_token& stop);

}  // namespace grader::problem
