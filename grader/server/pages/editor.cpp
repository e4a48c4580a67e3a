#include "server/pages/editor.hpp"

#include <algorithm>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "contest/actions/lookup.hpp"
#include "contest/actions/submitting.hpp"
#include "contest/rules/participation.hpp"
#include "judge/trial.hpp"
#include "server/pages/choices.hpp"
#include "server/pages/layout.hpp"
#include "server/pages/test_solutions.hpp"
#include "server/pages/verdicts.hpp"

namespace grader::server::pages {
namespace {

/// Adds the sample's input and output to each failed test of a problem with a custom checker, because a
/// checker's result includes neither.
void add_sample_texts(std::vector<problem::TestResult>& tests, const jobs::StoredProblem& stored) {
    if (stored.problem.compares_by_default()) return;
    for (problem::TestResult& test : tests) {
        const auto texts = stored.samples.find(stored.problem.tests.at(test.index).name);
        if (test.verdict != problem::Verdict::AC && texts != stored.samples.end())
            test.excerpts.insert(test.excerpts.begin(), texts->second.begin(), texts->second.end());
    }
}

json::object trial_values(const Mount& mount, jobs::ProblemStore& problem_store,
                          const contest::Trial& trial) {
    json::object values = {{"is_running", !trial.result},
                           {"on", trial.has_own_input ? "your input" : "the samples"},
                           {"tone", "waiting"},
                           {"words", "running"}};
    if (!trial.result) return values;
    problem::Judgement result = *trial.result;
    if (!trial.has_own_input) add_sample_texts(result.tests, problem_store.get(trial.package));
    values["tone"] =
        result.verdict == problem::Verdict::AC && trial.has_own_input ? "note" : to_string(result.verdict);
    values["words"] = result.verdict == problem::Verdict::JE   ? "could not be run; tell the jury"
                      : result.verdict != problem::Verdict::AC ? problem::in_words(result.verdict)
                      : trial.has_own_input                    ? "ended; the output is not checked"
                                                               : "passed";
    if (result.verdict == problem::Verdict::CE) values["compiler"] = printable(result.message);
    json::array tests = test_values(result.tests, trial.has_own_input);
    if (trial.has_own_input && result.verdict == problem::Verdict::AC) tests.at(0).as_object()["code"] = "";
    values["tests"] = render_part(mount, "tests", {{"tests", std::move(tests)}});
    return values;
}

/// Returns the JSON with which chosen_files.js notices that a file's name does not fit the chosen problem or
/// language.
std::string naming_hints(const std::vector<const runner::Recipe*>& recipes,
                         const contest::ContestState& state) {
    json::object hints;
    json::array& problems = hints["problems"].emplace_array();
    for (const contest::ContestProblem* problem : state.problems_in_order())
        problems.push_back({{"id", problem->id}, {"label", json_text(problem->label)}});
    json::array languages;
    for (const runner::Recipe* recipe : recipes)
        languages.push_back({{"code", recipe->code},
                             {"name", json_text(recipe->name)},
                             {"endings", json_texts(recipe->extensions)}});
    hints["languages"] = std::move(languages);
    return json_line(hints);
}

/// Returns the submission that "?open=ID" names, as JSON. The text is empty if no submission is named, or if
/// it does not fit the editor.
std::string opened_submission(const RequestContext& context) {
    const contest::Id id = contest::parse_id(context.query("open"));
    if (id == 0) return "";
    const std::string language =
        contest::openable_submission(context.repository.read(), context.viewer(), id).language;
    const Files files = context.service.store.files_of(id);
    if (!fits_the_editor(files)) return "";
    return json_line(
        {{"id", id}, {"language", language}, {"source", json_text(decode_text(files.front().content))}});
}

void add_team_values(json::object& values, const RequestContext& context, const contest::ReadView& read_view,
                     const std::string& problem_id, const problem::Problem* problem) {
    const std::string& team_id = context.viewer().team_id;
    const bool may_try = problem != nullptr && read_view->settings.allows_trials;
    values["closed"] = contest::why_closed(read_view.state, team_id, read_view.now).value_or("");
    values["is_practice"] =
        !context.hosted.is_site() && read_view->schedule.phase(read_view.now) == contest::Phase::ended &&
        contest::own_time_left(read_view.state, team_id, read_view.now) <= contest::Milliseconds::zero();
    values["may_try_samples"] = may_try && std::ranges::any_of(problem->tests, &problem::TestCase::is_sample);
    values["may_try_input"] = may_try && judge::may_show_output(*problem);
    if (const std::optional<contest::Trial> trial = context.service.trials.latest(team_id, problem_id))
        values["trial"] = trial_values(context.hosted.mount, context.service.problem_store, *trial);
    values["submissions"] = team_submissions_markup(context, read_view.state, team_id, problem_id, 10);
}

}  // namespace

void add_editor(View& view, const RequestContext& context, const std::string& problem_id) {
    contest::Service& service = context.service;
    const bool is_for_jury = contest::is_jury(context.viewer());
    json::object values = {{"problem_id", problem_id},
                           {"is_for_jury", is_for_jury},
                           {"action", is_for_jury ? "/jury/solutions" : "/submit"},
                           {"verb", is_for_jury ? "Judge on all tests" : "Submit"},
                           {"list_title", is_for_jury ? "Test solutions" : "Your submissions"}};
    if (context.needs_kept_parts()) values["opened"] = opened_submission(context);
    {
        const contest::ReadView read_view = service.repository.read();
        const problem::Problem* problem =
            problem_id.empty()
                ? nullptr
                : &service.problem_store.get(read_view->problems.at(problem_id).package).problem;
        if (problem == nullptr)
            values["problems"] =
                problem_options(service.problem_store, is_for_jury ? read_view->all_problems_in_order()
                                                                   : read_view->problems_in_order());
        values["languages"] =
            language_options(problem != nullptr ? contest::languages_for(service.languages, *problem)
                                                : service.languages.offered);
        values["hints"] = naming_hints(service.languages.offered, read_view.state);
        values["takes_answers"] = problem != nullptr && judge::takes_answers(*problem);
        values["is_interactive"] = problem != nullptr && problem->interactor.has_value();
        if (is_for_jury) {
            values["submissions"] = test_solutions_markup(context, read_view.state, problem_id);
        } else {
            add_team_values(values, context, read_view, problem_id, problem);
        }
    }
    render_editor(view, context, problem_id, std::move(values));
}

void render_editor(View& view, const RequestContext& context, const std::string& page, json::object values) {
    values["page"] = page;
    values["hidden_fields"] = hidden_fields(context);
    if (context.needs_kept_parts()) {
        const contest::DraftKey key{context.viewer().id, page};
        const contest::SavedDraft draft = context.service.drafts.latest(key);
        values["draft"] = draft.content;
        values["stamp"] = draft.stamp();
        values["set_aside"] = context.service.drafts.set_aside(key);
    }
    view.values["editor"] = render_part(context.hosted.mount, "editor", std::move(values));
    view.extras.insert(view.extras.end(), {"editor.css", "editor.js"});
}

contest::Draft draft_in(http::Form& form) {
    contest::Draft draft{
        form.text("problem"), {}, form.text("source"), form.text("language"), form.text("entry_point")};
    for (http::Upload& upload : form.uploads)
        draft.uploads.push_back({upload.file_name, false, std::move(upload.content)});
    return draft;
}

bool fits_the_editor(const Files& files) {
    return files.size() == 1 && files.front().content.size() <= 512 * KiB;
}

}  // namespace grader::server::pages
