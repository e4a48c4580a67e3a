#include <fmt/core.h>

#include "base/display.hpp"
#include "contest/actions/control.hpp"
#include "contest/actions/results.hpp"
#include "contest/actions/submitting.hpp"
#include "server/pages/editor.hpp"
#include "server/pages/responses.hpp"
#include "server/pages/routes.hpp"
#include "server/pages/sources.hpp"
#include "server/pages/verdicts.hpp"

namespace grader::web {
namespace {

/// Like a test's name, a group's may give its tests away.
json::array part_values(const ContestState& state, const Judging& judging) {
    json::array parts;
    if (state.settings.scoring != Scoring::ioi || !judging.has_result() || judging.outcome->parts.size() < 2)
        return parts;
    for (const ScorePart& part : judging.outcome->parts) {
        if (part.name != "sample")
            parts.push_back({{"number", parts.size() + 1}, {"score", part.score.rounded(2).to_string()}});
    }
    return parts;
}

}  // namespace

Answer submit_page(Visit& visit) {
    View view{"submit", "Submit"};
    const Schedule schedule = visit.service.ledger.read()->schedule;
    if (may_see_problems(visit.viewer(), schedule, moment_now())) add_workbench(view, visit, "");
    return view;
}

Answer take_submission(Visit& visit) {
    const std::string nonce = visit.form.text("nonce");
    // Only a script can send the files a second time.
    const bool may_ask = visit.is_from_script() && visit.form.text("confirmed").empty();
    const Serial id = submit(visit.service, visit.viewer(), draft_in(visit.form),
                             std::chrono::floor<Span>(visit.request.arrived), {nonce, may_ask});
    return Redirect{fmt::format("/team/submission/{}", id), fmt::format("Submission {} is received.", id)};
}

Answer take_trial(Visit& visit) {
    const bool has_input = visit.form.text("on") == "input";
    start_trial(visit.service, visit.viewer(), draft_in(visit.form),
                has_input ? std::optional(visit.form.text("input")) : std::nullopt);
    return Redirect{"/problems/" + visit.form.text("problem")};
}

Answer history_page(Visit& visit) {
    const Reading reading = visit.service.ledger.read();
    return View{"history",
                "Your submissions",
                {{"submissions",
                  team_submissions_markup(visit.service, reading.state, visit.viewer().team_id, "", 2000)}}};
}

Answer own_submission_page(Visit& visit) {
    View view{"own_submission", fmt::format("Submission {}", visit.serial())};
    {
        const Reading reading = visit.service.ledger.read();
        const ContestSubmission& submission = openable_submission(reading, visit.viewer(), visit.serial());
        if (is_jury(visit.viewer())) return Redirect{fmt::format("/jury/submission/{}", submission.id)};
        const Judging& judging = reading->judging_of(submission);
        const ContestProblem& problem = reading->problems.at(submission.problem_id);
        const json::array parts = part_values(reading.state, judging);
        view.values = submission_values(visit.service, reading.state, submission, false);
        view.values["problem"] = title_of(visit.service, problem);
        view.values["arrived"] = shown_moment(reading.state, submission.time);
        view.values["has_parts"] = !parts.empty();
        view.values["parts"] = parts;
    }
    if (const std::string errors = compile_errors_of(visit.service, visit.serial()); !errors.empty())
        view.values["compiler"] = printable(errors);
    if (!visit.needs_kept_parts()) return view;
    const Files files = visit.service.store.files_of(visit.serial());
    view.values["sources"] = sources_markup(visit.serial(), files);
    view.values["fits_the_editor"] = fits_the_editor(files);
    return view;
}

Answer source_file(Visit& visit) {
    openable_submission(visit.service.ledger.read(), visit.viewer(), visit.serial());
    Files files = visit.service.store.files_of(visit.serial());
    const auto number = static_cast<std::size_t>(serial_in(visit.arguments[1]));
    if (number == 0 || number > files.size()) throw NotFound("There is no such file.");
    File& file = files[number - 1];
    return download_of(std::filesystem::path(file.name).filename().native(),
                       http::chunk_of(std::move(file.content)));
}

}  // namespace grader::web
