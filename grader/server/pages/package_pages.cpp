#include <fmt/core.h>

#include <algorithm>

#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "contest/actions/problems.hpp"
#include "contest/actions/results.hpp"
#include "contest/actions/reviewing.hpp"
#include "server/pages/handlers.hpp"

namespace grader::server::pages {
namespace {

json::object package_values(jobs::ProblemStore& problem_store, const contest::ContestState& state,
                            const contest::ContestProblem& problem) {
    const problem::Problem& judged = problem_store.get(problem.package).problem;
    const auto stale =
        static_cast<std::size_t>(std::ranges::count_if(state.submissions, [&](const auto& entry) {
            const std::string& package = state.judging_of(entry.second).package;
            return entry.second.problem_id == problem.id && !package.empty() && package != problem.package;
        }));
    return {{"id", problem.id},
            {"badge", problem_badge(problem)},
            {"stale", stale > 0 ? count_of(stale, "verdict") : ""},
            {"name", contest::title_of(problem_store, problem)},
            {"is_withdrawn", problem.is_withdrawn},
            {"has_previous", !problem.previous_package.empty()},
            {"facts", fmt::format("{}, {}, {}; version {}", count_of(judged.tests.size(), "test"),
                                  format_time_limit(judged.limits.time), format_size(judged.limits.memory),
                                  problem.package.substr(0, 8))}};
}

std::string review_title(const contest::PackageReview& review) {
    return (review.replaced_package.empty() ? "A new problem, " : "A new package for ") +
           review.problem.label;
}

std::optional<File> uploaded_zip(http::Form& form) {
    if (form.uploads.empty()) return std::nullopt;
    return File{form.uploads.front().file_name, false, std::move(form.uploads.front().content)};
}

Redirect offer(RequestContext& context, const contest::PackageOffer& package) {
    return {"/admin/review/" +
            contest::review_package(context.service, context.viewer(), package, context.stop)};
}

json::array printable_texts(Words texts) {
    for (std::string& text : texts) text = printable(text);
    return json_texts(texts);
}

}  // namespace

HandlerResult packages_page(RequestContext& context) {
    json::array reviews;
    for (const contest::PackageReview& review : context.service.package_reviews.all())
        reviews.push_back({{"id", review.id},
                           {"name", review_title(review)},
                           {"source", review.source},
                           {"state", review.is_running        ? "is being verified"
                                     : review.refusal.empty() ? "waits for a decision"
                                                              : "is refused"}});
    const contest::ReadView read_view = context.repository.read();
    json::array rows;
    for (const contest::ContestProblem* problem : read_view->all_problems_in_order())
        rows.push_back(package_values(context.service.problem_store, read_view.state, *problem));
    return View{"packages",
                "Packages",
                {{"rows", std::move(rows)},
                 {"reviews", std::move(reviews)},
                 {"is_final", read_view->schedule.finalised.has_value()}}};
}

HandlerResult post_new_problem(RequestContext& context) {
    std::optional<File> zip = uploaded_zip(context.form);
    std::string id = context.form.text("problem");
    if (trim(id).empty() && !zip)
        throw contest::RuleViolation("Choose the package's zip, or give the id that problems.yaml lists.");
    if (trim(id).empty()) id = std::filesystem::path(checked_value(zip).name).stem();
    contest::ContestProblem problem =
        contest::checked_new_problem(context.repository.read().state, id, context.form.text("label"),
                                     context.form.text("name"), context.form.text("color"));
    // The archive has too many problems for letters.
    if (context.hosted.is_site()) problem.label = problem.id;
    return offer(context, {problem, std::move(zip)});
}

HandlerResult post_package(RequestContext& context) {
    const std::string id =
        contest::existing(context.repository.read()->problems, context.arguments.front(), "problem").id;
    if (context.form.text("from") == "folder") return offer(context, {{id}});
    if (context.form.uploads.size() != 1) throw contest::RuleViolation("Choose the package's zip.");
    return offer(context, {{id}, uploaded_zip(context.form)});
}

HandlerResult post_problem_change(RequestContext& context) {
    const std::string action = context.form.text("action");
    const std::string& id = context.arguments.front();
    if (action == "go_back")
        return Redirect{"/admin/problems",
                        contest::restore_previous_package(context.repository, context.service.problem_store,
                                                          context.actor(), id)};
    if (action != "withdraw" && action != "bring_back")
        throw contest::RuleViolation("There is no such action.");
    return Redirect{"/admin/problems",
                    contest::set_withdrawn(context.repository, context.actor(), id, action == "withdraw")};
}

HandlerResult review_page(RequestContext& context) {
    const contest::PackageReview review = context.service.package_reviews.get(context.arguments.front());
    const bool is_new = review.replaced_package.empty();
    json::array aspects;
    for (const auto& [name, before, after] : review.aspects)
        aspects.push_back(
            {{"name", name}, {"before", before}, {"after", after}, {"differs", !is_new && before != after}});
    return View{"review",
                review_title(review),
                {{"id", review.id},
                 {"source", review.source},
                 {"is_new", is_new},
                 {"is_running", review.is_running},
                 {"refusal", printable(review.refusal)},
                 {"has_passed", !review.is_running && review.refusal.empty()},
                 {"aspects", std::move(aspects)},
                 {"has_doubts", !review.doubts.empty()},
                 {"doubts", printable_texts(review.doubts)},
                 {"proofs", printable_texts(review.proofs)},
                 {"warnings", printable_texts(review.warnings)}}};
}

HandlerResult post_review_decision(RequestContext& context) {
    const std::string action = context.form.text("action");
    if (action == "accept")
        return Redirect{"/admin/problems",
                        contest::accept_package(context.service, context.actor(), context.arguments.front())};
    if (action != "discard") throw contest::RuleViolation("There is no such action.");
    context.service.package_reviews.remove(context.service.package_reviews.get(context.arguments.front()).id);
    return Redirect{"/admin/problems", "The package is discarded."};
}

}  // namespace grader::server::pages
