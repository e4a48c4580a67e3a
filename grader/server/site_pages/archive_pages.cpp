// This file has what the practice archive shows beyond a contest: what is solved, the failing test and the
// editorial.
#include <algorithm>

#include <fmt/format.h>
#include <set>

#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "contest/actions/errors.hpp"
#include "contest/actions/judging.hpp"
#include "contest/actions/lookup.hpp"
#include "contest/actions/results.hpp"
#include "server/callers.hpp"
#include "server/pages/responses.hpp"
#include "server/pages/statements.hpp"
#include "server/pages/templates.hpp"
#include "server/site.hpp"
#include "server/site_pages/handlers.hpp"

namespace grader::server::pages {
namespace {

constexpr Bytes shown_test_size = 4 * KiB;

struct FailedTest {
    contest::Judging judging;
    problem::TestResult result;
    const problem::Problem& problem;
};

std::optional<FailedTest> first_failed_test(const RequestContext& context) {
    contest::Judging judging;
    {
        const contest::ReadView read_view = context.repository.read();
        judging = read_view->judging_of(
            contest::openable_submission(read_view, context.viewer(), context.id_argument()));
    }
    const std::optional<problem::Judgement> judgement =
        judging.has_result() ? context.service.store.judgement_of(judging.id) : std::nullopt;
    if (!judgement) return std::nullopt;
    const auto failed = std::ranges::find_if(judgement->tests, [](const problem::TestResult& test) {
        return test.verdict != problem::Verdict::AC;
    });
    if (failed == judgement->tests.end()) return std::nullopt;
    return FailedTest{judging, *failed, context.service.problem_store.get(judging.package).problem};
}

/// Returns the packages that the caller has solved in the site's contests.
std::set<std::string> solved_in_contests(const RequestContext& context) {
    std::set<std::string> packages;
    for (const auto& [id, hosted] : context.hosted.site->contests()) {
        const std::string team_id = caller_of(*hosted, context.caller).viewer.team_id;
        const contest::ReadView read_view = hosted->service.repository.read();
        for (const contest::ContestSubmission* submission : read_view->submissions_of(team_id)) {
            const contest::Judging& judging = read_view->judging_of(*submission);
            if (judging.has_result() && checked_value(judging.outcome).passed_all)
                packages.insert(read_view->problems.at(submission->problem_id).package);
        }
    }
    return packages;
}

}  // namespace

HandlerResult archive_page(RequestContext& context) {
    const std::set<std::string> solved_earlier = solved_in_contests(context);
    const contest::ReadView read_view = context.repository.read();
    const std::string& team_id = context.viewer().team_id;
    json::array rows;
    std::size_t solved = 0;
    for (const contest::ContestProblem* problem : read_view->problems_in_order()) {
        const bool is_solved = solved_earlier.contains(problem->package) ||
                               has_solved_in_practice(read_view.state, team_id, problem->id);
        const bool is_tried = std::ranges::count(read_view->submissions_of(team_id), problem->id,
                                                 &contest::ContestSubmission::problem_id) > 0;
        const jobs::StoredProblem& stored = context.service.problem_store.get(problem->package);
        solved += is_solved ? 1 : 0;
        rows.push_back({{"id", problem->id},
                        {"name", contest::title_of(context.service.problem_store, *problem)},
                        {"limits", limits_text(stored.problem)},
                        {"is_solved", is_solved},
                        {"is_tried", is_tried && !is_solved},
                        {"has_editorial", !stored.editorial.markup.empty()}});
    }
    const std::string progress = team_id.empty() ? count_of(rows.size(), "problem")
                                                 : fmt::format("{} of {} solved", solved, rows.size());
    return View{"archive", "Practice", {{"rows", std::move(rows)}, {"progress", progress}}};
}

HandlerResult editorial_page(RequestContext& context) {
    const contest::ContestProblem problem =
        contest::visible_problem(context.repository.read(), context.viewer(), context.arguments.front());
    const jobs::StoredStatement& editorial = context.service.problem_store.get(problem.package).editorial;
    if (editorial.markup.empty()) throw contest::NotFound("This problem has no editorial.");
    const std::string name = contest::title_of(context.service.problem_store, problem);
    View view{"editorial", "Editorial of " + name, {{"id", problem.id}, {"name", name}}};
    add_markup(view, context, editorial);
    return view;
}

std::string failed_test_markup(const RequestContext& context) {
    const std::optional<FailedTest> failed = first_failed_test(context);
    if (!failed) return "";
    const problem::TestCase& test = failed->problem.tests.at(failed->result.index);
    json::array parts;
    const auto add_part = [&](const char* title, const Blob& content) {
        std::string buffer;
        parts.push_back(
            {{"title", title},
             {"text", printable(abridged(content.piece(0, 2 * shown_test_size, buffer), shown_test_size))}});
    };
    const bool has_input = test.input.exists() && !failed->problem.exercise;
    if (has_input) add_part("Input", test.input.read());
    if (has_input && failed->problem.compares_by_default()) add_part("Expected output", test.answer.read());
    if (const std::optional<Blob> output =
            context.service.outputs.find(contest::output_key(failed->judging), failed->result.index))
        add_part(failed->problem.interactor ? "The dialogue's end" : "Your output", *output);
    return render_part(
        context.hosted.mount, "failed_test",
        {{"name", failed->result.name},
         {"code", to_string(failed->result.verdict)},
         {"words", problem::in_words(failed->result.verdict)},
         {"message", printable(failed->result.message)},
         {"parts", std::move(parts)},
         {"link", has_input ? fmt::format("/team/submission/{}/input", context.id_argument()) : ""}});
}

HandlerResult failed_input_file(RequestContext& context) {
    const std::optional<FailedTest> failed = first_failed_test(context);
    if (!failed || !failed->problem.tests.at(failed->result.index).input.exists())
        throw contest::NotFound("This submission fails no test that has an input.");
    return download_of(
        base_name(failed->result.name) + ".in",
        http::chunk_of(std::string(failed->problem.tests[failed->result.index].input.read().view())));
}

}  // namespace grader::server::pages
