// This file renders the editor, in which a team writes, tries and submits a program, and the jury tests a
// solution.
#pragma once

#include "contest/actions/validation.hpp"
#include "server/request_context.hpp"

namespace grader::server::pages {

/// Adds the editor, with its styles and scripts, to the view. `problem_id` names a problem that the viewer
/// may see, or is empty to offer a list of problems. The calling thread must not hold a ReadView.
void add_editor(View& view, const RequestContext& context, const std::string& problem_id);

/// Adds the editor with the template's other values. `page` is the key under which its draft is kept.
void render_editor(View& view, const RequestContext& context, const std::string& page, json::object values);

/// Reads the editor's form, and moves the uploads out of it.
contest::Draft draft_in(http::Form& form);

/// Returns whether a submission with these files can be opened in the editor.
bool fits_the_editor(const Files& files);

}  // namespace grader::server::pages
