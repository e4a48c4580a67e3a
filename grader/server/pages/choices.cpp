#include "server/pages/choices.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "contest/actions/results.hpp"
#include "server/pages/layout.hpp"

namespace grader::server::pages {
namespace {

std::string option_markup(std::string_view value, std::string_view text, std::string_view chosen) {
    return fmt::format(R"(<option value="{}"{}>{}</option>)", escape_html(value),
                       value == chosen ? " selected" : "", escape_html(text));
}

}  // namespace

std::string problem_options(jobs::ProblemStore& problem_store,
                            const std::vector<const contest::ContestProblem*>& problems,
                            std::string_view chosen) {
    std::string markup;
    for (const contest::ContestProblem* problem : problems)
        markup += option_markup(problem->id,
                                problem->label + ": " + contest::title_of(problem_store, *problem) +
                                    (problem->is_withdrawn ? " (withdrawn)" : ""),
                                chosen);
    return markup;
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
    std::string markup;
    for (const contest::Team* team : teams_in_order(state))
        markup += option_markup(team->id, team->name, chosen);
    return markup;
}

std::string language_options(const std::vector<const runner::Recipe*>& recipes, std::string_view chosen) {
    std::string markup;
    for (const runner::Recipe* recipe : recipes) markup += option_markup(recipe->code, recipe->name, chosen);
    return markup;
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
    std::string verdicts = option_markup("pending", "pending", filter.verdict);
    for (const problem::Verdict verdict : {AC, WA, TLE, MLE, OLE, RTE, CE, JE})
        verdicts += option_markup(to_string(verdict), problem::in_words(verdict), filter.verdict);
    return render_part(
        "filter", {{"problems",
                    problem_options(service.problem_store, state.all_problems_in_order(), filter.problem_id)},
                   {"teams", team_options(state, filter.team_id)},
                   {"languages", language_options(service.languages.offered, filter.language)},
                   {"verdicts", verdicts}});
}

}  // namespace grader::server::pages
