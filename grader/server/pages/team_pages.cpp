#include <fmt/core.h>

#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "contest/actions/control.hpp"
#include "contest/actions/lookup.hpp"
#include "contest/actions/results.hpp"
#include "contest/actions/submitting.hpp"
#include "server/pages/editor.hpp"
#include "server/pages/handlers.hpp"
#include "server/pages/responses.hpp"
#include "server/pages/sources.hpp"
#include "server/pages/verdicts.hpp"
#include "server/site_pages/handlers.hpp"

namespace grader::server::pages {
namespace {

/// Lists the score of each test group with the group's number instead of its name, because a group's name
/// could reveal what its tests check.
json::array part_values(const contest::ContestState& state, const contest::Judging& judging) {
    json::array parts;
    if (state.settings.scoring != contest::Scoring::ioi || !judging.has_result() ||
        checked_value(judging.outcome).parts.size() < 2)
        return parts;
    for (const contest::ScorePart& part : checked_value(judging.outcome).parts) {
        if (part.name != "sample")
            parts.push_back({{"number", parts.size() + 1}, {"score", part.score.rounded(2).to_string()}});
    }
    return parts;
}

}  // namespace

HandlerResult submit_page(RequestContext& context) {
    View view{"submit", "Submit"};
    if (contest::may_see_problems(context.viewer(), context.repository.read().state, current_time()))
        add_editor(view, context, "");
    return view;
}

HandlerResult post_submission(RequestContext& context) {
    const std::string nonce = context.form.text("nonce");
    // A confirmation needs the files to be sent a second time, which only a script can do.
    const bool may_ask = context.is_from_script() && context.form.text("confirmed").empty();
    const contest::Id id =
        contest::submit(context.service, context.viewer(), draft_in(context.form),
                        std::chrono::floor<contest::Milliseconds>(context.request.arrived), {nonce, may_ask});
    return Redirect{fmt::format("/team/submission/{}", id), fmt::format("Submission {} is received.", id)};
}

HandlerResult post_trial(RequestContext& context) {
    const bool has_input = context.form.text("on") == "input";
    contest::start_trial(context.service, context.viewer(), draft_in(context.form),
                         has_input ? std::optional(context.form.text("input")) : std::nullopt);
    return Redirect{"/problems/" + context.form.text("problem")};
}

HandlerResult history_page(RequestContext& context) {
    const contest::ReadView read_view = context.repository.read();
    return View{"history",
                "Your submissions",
                {{"submissions",
                  team_submissions_markup(context, read_view.state, context.viewer().team_id, "", 2000)}}};
}

HandlerResult own_submission_page(RequestContext& context) {
    View view{"own_submission", fmt::format("Submission {}", context.id_argument())};
    {
        const contest::ReadView read_view = context.repository.read();
        const contest::ContestSubmission& submission =
            contest::openable_submission(read_view, context.viewer(), context.id_argument());
        if (contest::is_jury(context.viewer()))
            return Redirect{fmt::format("/jury/submission/{}", submission.id)};
        const contest::Judging& judging = read_view->judging_of(submission);
        const contest::ContestProblem& problem = read_view->problems.at(submission.problem_id);
        const json::array parts = part_values(read_view.state, judging);
        view.values = submission_values(context.service.languages, read_view.state, submission, false);
        view.values["problem"] = contest::title_of(context.service.problem_store, problem);
        view.values["arrived"] = contest::shown_time(read_view.state, submission.time);
        view.values["parts"] = parts;
    }
    if (const std::string errors = contest::compile_errors_of(context.service, context.id_argument());
        !errors.empty())
        view.values["compiler"] = printable(errors);
    if (context.hosted.is_site()) view.values["failed_test"] = failed_test_markup(context);
    if (!context.needs_kept_parts()) return view;
    const Files files = context.service.store.files_of(context.id_argument());
    view.values["sources"] = sources_markup(context.hosted.mount, context.id_argument(), files);
    view.values["fits_the_editor"] = fits_the_editor(files);
    return view;
}

HandlerResult source_file(RequestContext& context) {
    contest::openable_submission(context.repository.read(), context.viewer(), context.id_argument());
    Files files = context.service.store.files_of(context.id_argument());
    const auto number = static_cast<std::size_t>(contest::parse_id(context.arguments[1]));
    if (number == 0 || number > files.size()) throw contest::NotFound("There is no such file.");
    File& file = files[number - 1];
    return download_of(std::filesystem::path(file.name).filename().native(),
                       http::chunk_of(std::move(file.content)));
}

}  // namespace grader::server::pages
