// This file typesets statements as a PDF, with Typst in the sandbox.
//
// A statement reaches Typst only as data. Its HTML, which grader wrote itself, becomes a JSON tree, and
// assets/booklet.typ lays that tree out. So no text of a statement is ever read as Typst code.
#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "base/base.hpp"
#include "base/blob.hpp"
#include "base/html.hpp"
#include "problem/package/package.hpp"
#include "problem/package/statement_source.hpp"
#include "runner/exec/exec.hpp"

namespace grader::authoring {

struct PrintedProblem {
    /// The label is the problem's letter in a contest, and is otherwise empty.
    std::string label{};
    /// If the name is not empty, it replaces the statement's title.
    std::string name{};
    problem::StatementSource source{};
    Html statement{};
    problem::Limits limits{};
    std::string input_file{};
    std::string output_file{};
};

/// A booklet without a title is a lone statement, and has no title page.
struct Booklet {
    std::string title{};
    std::string date{};
    std::vector<PrintedProblem> problems{};
};

/// Returns the statement in `language`, such as "de". If that is empty, this returns the package's main
/// statement.
std::optional<problem::StatementSource> statement_in(const problem::Package& package,
                                                     const std::string& language);

/// `problem` is the package's problem with its samples and its time limit made. Throws InputError if the
/// statement cannot be read.
PrintedProblem printed_problem(const problem::Package& package, const problem::Problem& problem,
                               const problem::StatementSource& source, runner::Executor& executor,
                               Diagnostics& diagnostics, const std::stop_token& stop);

/// Returns the PDF. Whatever it cannot show gets a warning. Throws InputError if Typst is missing or fails.
Blob typeset(const Booklet& booklet, runner::Executor& executor, Diagnostics& diagnostics,
             const std::stop_token& stop);

}  // namespace grader::authoring
