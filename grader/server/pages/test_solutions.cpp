#include "server/pages/test_solutions.hpp"

#include <fmt/core.h>

#include "base/checked_value.hpp"
#include "contest/actions/control.hpp"
#include "contest/actions/results.hpp"
#include "contest/actions/submitting.hpp"
#include "contest/rules/outcome.hpp"
#include "server/pages/editor.hpp"
#include "server/pages/handlers.hpp"
#include "server/pages/layout.hpp"
#include "server/pages/sources.hpp"
#include "server/pages/verdicts.hpp"

namespace grader::server::pages {
namespace {

json::object solution_values(contest::Service& service, const contest::ContestState& state,
                             const contest::TestSolution& solution) {
    contest::Judging judging;
    if (solution.result)
        judging.outcome =
            contest::outcome_of(service.problem_store.get(solution.task.package).problem, *solution.result);
    const contest::ContestProblem& problem = state.problems.at(solution.problem_id);
    const bool has_run = solution.result && !solution.result->tests.empty();
    return {{"id", solution.id},
            {"author", solution.author},
            {"time", contest::shown_time(state, solution.time)},
            {"badge", problem_badge(problem)},
            {"problem_id", problem.id},
            {"problem", contest::title_of(service.problem_store, problem)},
            {"language", service.languages.name_of(solution.task.submission.language)},
            {"verdict", verdict_values(state, judging, true)},
            {"cpu", has_run ? format_time(solution.result->longest_time()) : ""}};
}

}  // namespace

std::string test_solutions_markup(const RequestContext& context, const contest::ContestState& state,
                                  const std::string& problem_id) {
    json::array rows;
    for (const auto& solution : context.service.test_solutions.all()) {
        if (problem_id.empty() || solution->problem_id == problem_id)
            rows.push_back(solution_values(context.service, state, *solution));
    }
    return render_part(context.hosted.mount, "test_solution_list",
                       {{"has_rows", !rows.empty()}, {"rows", std::move(rows)}});
}

HandlerResult test_solutions_page(RequestContext& context) {
    View view{"submit", "Test a solution"};
    add_editor(view, context, "");
    return view;
}

HandlerResult post_test_solution(RequestContext& context) {
    const contest::Id id =
        contest::start_test_solution(context.service, context.viewer(), draft_in(context.form));
    return Redirect{fmt::format("/jury/solution/{}", id),
                    fmt::format("Test solution {} is being judged.", id)};
}

HandlerResult test_solution_page(RequestContext& context) {
    const auto solution = context.service.test_solutions.get(context.id_argument());
    View view{"test_solution", fmt::format("Test solution {}", solution->id),
              solution_values(context.service, context.repository.read().state, *solution)};
    if (solution->result)
        view.values["judgement"] = judgement_markup(context.hosted.mount, checked_value(solution->result),
                                                    fmt::format("/jury/solution/{}", solution->id));
    if (context.needs_kept_parts())
        view.values["sources"] = sources_markup(context.hosted.mount, 0, solution->task.submission.files);
    return view;
}

}  // namespace grader::server::pages
