// What the editor's script asks of the server while someone types.
#include "server/pages/editor.hpp"
#include "server/pages/responses.hpp"
#include "server/pages/routes.hpp"

namespace grader::web {
namespace {

/// Empty for the page that offers all problems.
std::string package_of(const Visit& visit, const std::string& problem_id) {
    if (visit.viewer().role == Role::staff) throw Forbidden("Your account may not do this.");
    return problem_id.empty()
               ? ""
               : visible_problem(visit.service.ledger.read(), visit.viewer(), problem_id).package;
}

}  // namespace

Answer tell_language(Visit& visit) {
    const std::string package = package_of(visit, visit.form.text("problem"));
    static const Problem any;
    const Problem& problem = package.empty() ? any : visit.service.shelf.get(package).problem;
    try {
        const std::string code = submission_from(visit.service, problem, draft_in(visit.form)).language;
        return json_response(200, {{"code", code}, {"name", language_name(visit.service, code)}});
    } catch (const Refusal&) {
        return json_response(200, {{"code", ""}, {"name", ""}});
    }
}

Answer save_draft(Visit& visit) {
    const std::string problem_id = visit.form.text("page");
    package_of(visit, problem_id);
    const DraftKey key{visit.viewer().id, problem_id};
    const http::Form& form = visit.form;
    if (!form.text("discard").empty()) {
        visit.service.drafts.discard_set_aside(key);
        return json_response(200, json::object());
    }
    const SavedDraft draft{form.text("writer"), serial_in(form.text("revision")), form.text("draft")};
    return json_response(
        200, {{"set_aside", json_text(visit.service.drafts.save(key, draft, form.text("base")))}});
}

}  // namespace grader::web
