#include "server/pages/test_solutions.hpp"

#include <fmt/core.h>

#include "contest/actions/control.hpp"
#include "contest/actions/results.hpp"
#include "contest/actions/submitting.hpp"
#include "contest/rules/outcome.hpp"
#include "server/pages/editor.hpp"
#include "server/pages/layout.hpp"
#include "server/pages/routes.hpp"
#include "server/pages/sources.hpp"
#include "server/pages/verdicts.hpp"

namespace grader::web {
namespace {

json::object solution_values(Service& service, const ContestState& state, const TestSolution& solution) {
    Judging judging;
    if (solution.result)
        judging.outcome = outcome_of(service.shelf.get(solution.task.package).problem, *solution.result);
    const ContestProblem& problem = state.problems.at(solution.problem_id);
    const bool has_run = solution.result && !solution.result->tests.empty();
    return {{"id", solution.id},
            {"author", solution.author},
            {"time", shown_moment(state, solution.time)},
            {"badge", problem_badge(problem)},
            {"problem_id", problem.id},
            {"problem", title_of(service, problem)},
            {"language", language_name(service, solution.task.submission.language)},
            {"verdict", verdict_values(state, judging, true)},
            {"cpu", has_run ? format_time(solution.result->longest_time()) : ""}};
}

}  // namespace

std::string test_solutions_markup(Service& service, const ContestState& state,
                                  const std::string& problem_id) {
    json::array rows;
    for (const auto& solution : service.test_solutions.all()) {
        if (problem_id.empty() || solution->problem_id == problem_id)
            rows.push_back(solution_values(service, state, *solution));
    }
    return render_part("test_solution_list", {{"has_rows", !rows.empty()}, {"rows", std::move(rows)}});
}

Answer test_solutions_page(Visit& visit) {
    View view{"submit", "Test a solution"};
    add_workbench(view, visit, "");
    return view;
}

Answer take_test_solution(Visit& visit) {
    const Serial id = start_test_solution(visit.service, visit.viewer(), draft_in(visit.form));
    return Redirect{fmt::format("/jury/solution/{}", id),
                    fmt::format("Test solution {} is being judged.", id)};
}

Answer test_solution_page(Visit& visit) {
    const auto solution = visit.service.test_solutions.get(visit.serial());
    View view{"test_solution", fmt::format("Test solution {}", solution->id),
              solution_values(visit.service, visit.service.ledger.read().state, *solution)};
    if (solution->result)
        view.values["judgement"] =
            judgement_markup(*solution->result, fmt::format("/jury/solution/{}", solution->id));
    if (visit.needs_kept_parts()) view.values["sources"] = sources_markup(0, solution->task.submission.files);
    return view;
}

}  // namespace grader::web
