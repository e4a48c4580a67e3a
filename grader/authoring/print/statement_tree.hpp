// This file turns a statement's HTML into the tree that assets/booklet.typ lays out.
#pragma once

#include <stop_token>

#include "base/base.hpp"
#include "base/bundle.hpp"
#include "base/files.hpp"
#include "base/html.hpp"
#include "base/json.hpp"
#include "runner/exec/exec.hpp"

namespace grader::authoring {

/// A node of the tree is a text, or an object with the keys "tag", "attributes" and "children". Formulas
/// become MathML, by pandoc. Figures are added to `files`, and their nodes name them. `source` is the file
/// that warnings are about.
json::value statement_tree(const Html& statement, const fs::path& source, Files& files,
                           runner::Executor& executor, Diagnostics& diagnostics, const std::stop_token& stop);

}  // namespace grader::authoring
