#include "server/pages/statements.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "base/url.hpp"
#include "contest/actions/errors.hpp"
#include "server/pages/responses.hpp"

namespace grader::server::pages {

std::string limits_text(const problem::Problem& problem) {
    return fmt::format("{}, {}{}", format_time_limit(problem.limits.time), format_size(problem.limits.memory),
                       problem.interactor ? ", interactive" : "");
}

bool has_solved_in_practice(const contest::ContestState& state, const std::string& team_id,
                            const std::string& problem_id) {
    return std::ranges::any_of(state.submissions_of(team_id),
                               [&](const contest::ContestSubmission* submission) {
                                   const contest::Judging& judging = state.judging_of(*submission);
                                   return submission->is_practice && submission->problem_id == problem_id &&
                                          judging.has_result() && judging.outcome->passed_all;
                               });
}

void add_markup(View& view, const RequestContext& context, const jobs::StoredStatement& statement) {
    view.values["has_statement"] = !statement.markup.empty();
    view.values["statement"] = context.needs_kept_parts() ? statement.markup : "";
    view.values["edition"] = Digest::of(statement.markup).hex().substr(0, 12);
    view.has_statement = true;
    if (statement.has_formulas)
        view.extras.insert(view.extras.end(), {"katex.min.css", "katex.min.js", "formulas.js"});
    if (statement.has_pdf) view.extras.emplace_back("pdf_viewer.js");
}

void add_statement(View& view, const RequestContext& context, const jobs::StoredProblem& stored,
                   const std::string& path) {
    const auto chosen =
        std::ranges::find(stored.translations, context.query("language"), &jobs::StoredStatement::language);
    const jobs::StoredStatement& shown = chosen != stored.translations.end() ? *chosen : stored.statement;
    add_markup(view, context, shown);
    json::array& languages = view.values["languages"].emplace_array();
    const auto add_language = [&](const jobs::StoredStatement& statement) {
        languages.push_back(
            {{"code", statement.language},
             {"query", percent_encoded(statement.language)},
             {"name", statement.language.empty() ? "Original" : language_name(statement.language)},
             {"is_current", &statement == &shown}});
    };
    if (!stored.translations.empty()) add_language(stored.statement);
    std::ranges::for_each(stored.translations, add_language);
    json::array attachments;
    for (const jobs::Attachment& attachment : stored.attachments)
        attachments.push_back({{"name", attachment.name},
                               {"link", path + "/" + percent_encoded(attachment.name)},
                               {"size", format_size(attachment.size)}});
    view.values["attachments"] = std::move(attachments);
}

http::Response attachment_of(const RequestContext& context, const jobs::StoredProblem& stored,
                             const std::string& name) {
    const auto found = std::ranges::find(stored.attachments, name, &jobs::Attachment::name);
    if (found == stored.attachments.end()) throw contest::NotFound("There is no such attachment.");
    return download_of(found->name, context.hosted.downloads.content_of(*found));
}

}  // namespace grader::server::pages
