// The part of a page where a team writes, tries and submits, and where the jury tests a solution.
#pragma once

#include "contest/actions/validation.hpp"
#include "server/request_context.hpp"

namespace grader::server::pages {

/// For one problem that the visitor may see, or with an empty id for a choice of them. Adds the editor to the
/// view's extras. The visitor must hold no ReadView.
void add_editor(View& view, const RequestContext& context, const std::string& problem_id);

/// Takes the uploads out of the workbench's form.
contest::Draft draft_in(http::Form& form);

/// Whether a submission of these files can be opened in the editor.
bool fits_the_editor(const Files& files);

}  // namespace grader::server::pages
