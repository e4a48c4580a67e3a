#include "server/pages/choices.hpp"

#include <algorithm>

#include "base/unicode.hpp"
#include "contest/actions/results.hpp"
#include "server/pages/templates.hpp"

namespace grader::server::pages {
namespace {

/// Each choice is a value and its text.
std::string options_markup(const http::Fields& choices, std::string_view chosen) {
    json::array options;
    for (const auto& [value, text] : choices)
        options.push_back({{"value", value}, {"text", text}, {"is_chosen", value == chosen}});
    return render_part("options", {{"options", std::move(options)}});
}

}  // namespace

std::string problem_options(jobs::ProblemStore& problem_store,
                            const std::vector<const contest::ContestProblem*>& problems,
                            std::string_view chosen) {
    http::Fields choices;
    for (const contest::ContestProblem* problem : problems)
        choices.emplace_back(problem->id, problem->label + ": " + contest::title_of(problem_store, *problem) +
                                              (problem->is_withdrawn ? " (withdrawn)" : ""));
    return options_markup(choices, chosen);
}

std::vector<const contest::Team*> teams_in_order(const contest::ContestState& state) {
    std::multimap<std::string, const contest::Team*> by_name;
    for (const auto& [id, team] : state.teams) by_name.emplace(sort_key(team.name), &team);
    std::vector<const contest::Team*> teams;
    teams.reserve(by_name.size());
    for (const auto& [key, team] : by_name) teams.push_back(team);
    return teams;
}

std::string team_options(const contest::ContestState& state, std::string_view chosen) {
    http::Fields choices;
    for (const contest::Team* team : teams_in_order(state)) choices.emplace_back(team->id, team->name);
    return options_markup(choices, chosen);
}

std::string language_options(const std::vector<const runner::Recipe*>& recipes, std::string_view chosen) {
    http::Fields choices;
    for (const runner::Recipe* recipe : recipes) choices.emplace_back(recipe->code, recipe->name);
    return options_markup(choices, chosen);
}

contest::SubmissionFilter filter_in(const http::Fields& fields) {
    const auto text = [&](std::string_view name) { return std::string(http::value_of(fields, name)); };
    const contest::Id id = contest::parse_id(text("submission"));
    if (id == 0 && !text("submission").empty()) throw contest::NotFound("There is no such submission.");
    return {id, text("problem"), text("team"), text("language"), text("verdict")};
}

std::string filter_markup(contest::Service& service, const contest::ContestState& state,
                          const contest::SubmissionFilter& filter) {
    using enum problem::Verdict;
    http::Fields verdicts = {{"pending", "pending"}};
    for (const problem::Verdict verdict : {AC, WA, TLE, MLE, OLE, RTE, CE, JE})
        verdicts.emplace_back(to_string(verdict), problem::in_words(verdict));
    return render_part(
        "filter", {{"problems",
                    problem_options(service.problem_store, state.all_problems_in_order(), filter.problem_id)},
                   {"teams", team_options(state, filter.team_id)},
                   {"languages", language_options(service.languages.offered, filter.language)},
                   {"verdicts", options_markup(verdicts, filter.verdict)}});
}

}  // namespace grader::server::pages
