#include "server/api/setup_objects.hpp"

#include <algorithm>

#include "contest/actions/validation.hpp"
#include "judge/judge.hpp"

namespace grader::server::api {
namespace {

/// The server finds a program's entry point itself, so no language requires one.
json::object language_object(const std::string& code, const std::string& name, const Words& endings) {
    json::array extensions;
    for (const std::string& ending : endings) extensions.push_back(json_text(ending.substr(1)));
    return {
        {"id", code}, {"name", json_text(name)}, {"entry_point_required", false}, {"extensions", extensions}};
}

template <class Row>
Objects named_objects(const contest::ById<Row>& table, const std::string& id) {
    const Row* row = table.get(id);
    if (row == nullptr) return {};
    return {json::object{{"id", id}, {"name", json_text(row->name)}}};
}

}  // namespace

Objects contest_objects(const ApiView& view, const std::string& /*key*/) {
    const contest::ReadView read_view = view.repository.read();
    const contest::ContestSettings& settings = read_view->settings;
    const contest::Schedule& schedule = read_view->schedule;
    json::object contest{
        {"id", settings.id},
        {"name", json_text(settings.name)},
        {"formal_name", json_text(settings.formal_name.empty() ? settings.name : settings.formal_name)},
        // DOMjudge's submit client needs this property.
        {"shortname", settings.id},
        {"start_time", absolute_time(schedule.start)},
        {"countdown_pause_time",
         schedule.held_countdown ? json::value(relative_time(*schedule.held_countdown)) : nullptr},
        {"duration", relative_time(schedule.duration)},
        {"scoreboard_freeze_duration", schedule.freeze_duration > contest::Milliseconds::zero()
                                           ? json::value(relative_time(schedule.freeze_duration))
                                           : nullptr},
        {"scoreboard_thaw_time", absolute_time(schedule.thawed)},
        {"scoreboard_type", settings.scoring == contest::Scoring::ioi ? "score" : "pass-fail"}};
    if (settings.scoring == contest::Scoring::icpc) contest["penalty_time"] = relative_time(settings.penalty);
    return {contest};
}

Objects judgement_type_objects(const ApiView& /*view*/, const std::string& /*key*/) {
    using enum problem::Verdict;
    Objects types;
    const auto add = [&](std::string_view id, std::string_view name, bool has_penalty) {
        types.push_back({{"id", id}, {"name", name}, {"penalty", has_penalty}, {"solved", id == "AC"}});
    };
    for (const problem::Verdict verdict : {AC, WA, TLE, MLE, OLE, RTE, CE, JE})
        add(to_string(verdict), problem::in_words(verdict), verdict != AC && verdict != CE && verdict != JE);
    add("RE", "rejected", true);
    return types;
}

Objects language_objects(const ApiView& view, const std::string& /*key*/) {
    std::set<std::string> codes;
    for (const runner::Recipe* recipe : view.languages) codes.insert(recipe->code);
    {
        const contest::ReadView read_view = view.repository.read();
        for (const auto& [id, submission] : read_view->submissions) codes.insert(submission.language);
        for (const auto& [id, problem] : read_view->problems) {
            if (judge::takes_answers(view.problem_store.get(problem.package).problem))
                codes.insert(judge::answers_language);
        }
    }
    Objects languages;
    // Clients choose the first language that lists a file's extension, so the languages that grader detects
    // automatically come first.
    for (const bool is_detected : {true, false}) {
        for (const runner::Recipe& recipe : view.recipes) {
            if (recipe.detected == is_detected && codes.erase(recipe.code) > 0)
                languages.push_back(language_object(recipe.code, recipe.name, recipe.extensions));
        }
    }
    for (const std::string& code : codes) {
        languages.push_back(language_object(
            code, code,
            code == judge::answers_language ? Words{".ans", ".out", ".txt", ".zip"} : Words{"." + code}));
    }
    return languages;
}

Objects problem_objects(const ApiView& view, const std::string& id) {
    const contest::ReadView read_view = view.repository.read();
    const contest::ContestProblem* listed = read_view->problems.get(id);
    if (listed == nullptr || listed->is_withdrawn ||
        !contest::may_see_problems(view.viewer, read_view.state, read_view.now))
        return {};
    const jobs::StoredProblem& stored = view.problem_store.get(listed->package);
    const problem::Limits& limits = stored.problem.limits;
    json::object problem{{"id", id},
                         {"label", json_text(listed->label)},
                         {"name", json_text(listed->name.empty() ? stored.title : listed->name)},
                         {"ordinal", listed->ordinal},
                         {"time_limit", to_seconds(std::chrono::round<contest::Milliseconds>(limits.time))},
                         {"memory_limit", limits.memory / MiB},
                         {"code_limit", contest::size_limit_of(stored.problem) / KiB},
                         {"test_data_count", stored.problem.tests.size()}};
    if (limits.output) problem["output_limit"] = *limits.output / MiB;
    if (!listed->rgb.empty()) problem["rgb"] = listed->rgb;
    if (!listed->color.empty()) problem["color"] = json_text(listed->color);
    if (read_view->settings.scoring == contest::Scoring::ioi && listed->max_score)
        problem["max_score"] = json_score(listed->max_score);
    return {problem};
}

Objects group_objects(const ApiView& view, const std::string& id) {
    return named_objects(view.repository.read()->groups, id);
}

Objects organization_objects(const ApiView& view, const std::string& id) {
    return named_objects(view.repository.read()->organizations, id);
}

Objects team_objects(const ApiView& view, const std::string& id) {
    const contest::ReadView read_view = view.repository.read();
    const contest::Team* team = read_view->teams.get(id);
    if (team == nullptr || !contest::may_see(view.viewer, *team)) return {};
    return {json::object{{"id", id},
                         {"name", json_text(team->name)},
                         {"label", json_text(team->label.empty() ? id : team->label)},
                         {"organization_id", reference_to(team->organization_id)},
                         {"group_ids", json::array(team->group_ids.begin(), team->group_ids.end())},
                         {"hidden", !team->is_ranked()}}};
}

Objects account_objects(const ApiView& view, const std::string& id) {
    const contest::ReadView read_view = view.repository.read();
    const contest::Account* account = read_view->accounts.get(id);
    if (account == nullptr || !contest::may_see(view.viewer, *account)) return {};
    return {json::object{{"id", id},
                         {"username", json_text(account->username)},
                         {"type", to_string(account->role)},
                         {"team_id", reference_to(account->team_id)}}};
}

}  // namespace grader::server::api
