// This file answers the requests that the editor's scripts send while someone types.
#include "contest/actions/lookup.hpp"
#include "server/pages/editor.hpp"
#include "server/pages/handlers.hpp"
#include "server/pages/responses.hpp"
#include "server/site_pages/course_parts.hpp"

namespace grader::server::pages {
namespace {

/// Checks that the viewer may use the editor for the problem, and returns the digest of its package. An empty
/// id, which the page for all problems sends, gives an empty digest.
std::string package_of(const RequestContext& context, const std::string& problem_id) {
    if (context.viewer().role == contest::Role::staff)
        throw contest::Forbidden("Your account may not do this.");
    return problem_id.empty()
               ? ""
               : contest::visible_problem(context.repository.read(), context.viewer(), problem_id).package;
}

}  // namespace

HandlerResult post_language_detection(RequestContext& context) {
    const std::string package = package_of(context, context.form.text("problem"));
    static const problem::Problem any;
    const problem::Problem& problem =
        package.empty() ? any : context.service.problem_store.get(package).problem;
    try {
        const std::string code =
            contest::submission_from(context.service.languages, problem, draft_in(context.form)).language;
        return json_response(200, {{"code", code}, {"name", context.service.languages.name_of(code)}});
    } catch (const contest::RuleViolation&) {
        return json_response(200, {{"code", ""}, {"name", ""}});
    }
}

HandlerResult post_draft(RequestContext& context) {
    const std::string problem_id = context.form.text("page");
    if (!is_draft_page_of_course(context, problem_id)) package_of(context, problem_id);
    const contest::DraftKey key{context.viewer().id, problem_id};
    const http::Form& form = context.form;
    if (!form.text("discard").empty()) {
        context.service.drafts.discard_set_aside(key);
        return json_response(200, json::object());
    }
    const contest::SavedDraft draft{form.text("writer"), contest::parse_id(form.text("revision")),
                                    form.text("draft")};
    return json_response(
        200, {{"set_aside", json_text(context.service.drafts.save(key, draft, form.text("base")))}});
}

}  // namespace grader::server::pages
