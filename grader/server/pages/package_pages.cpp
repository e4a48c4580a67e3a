#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "contest/actions/problems.hpp"
#include "contest/actions/results.hpp"
#include "contest/actions/reviewing.hpp"
#include "server/pages/routes.hpp"

namespace grader::web {
namespace {

json::object package_values(Service& service, const ContestState& state, const ContestProblem& problem) {
    const Problem& judged = service.shelf.get(problem.package).problem;
    const auto stale =
        static_cast<std::size_t>(std::ranges::count_if(state.submissions, [&](const auto& entry) {
            const std::string& package = state.judging_of(entry.second).package;
            return entry.second.problem_id == problem.id && !package.empty() && package != problem.package;
        }));
    return {{"id", problem.id},
            {"badge", problem_badge(problem)},
            {"stale", stale > 0 ? count_of(stale, "verdict") : ""},
            {"name", title_of(service, problem)},
            {"is_withdrawn", problem.is_withdrawn},
            {"has_previous", !problem.previous_package.empty()},
            {"facts", fmt::format("{}, {}, {}; version {}", count_of(judged.tests.size(), "test"),
                                  format_time_limit(judged.limits.time), format_size(judged.limits.memory),
                                  problem.package.substr(0, 8))}};
}

std::string review_title(const PackageReview& review) {
    return (review.replaced_package.empty() ? "A new problem, " : "A new package for ") +
           review.problem.label;
}

std::optional<File> uploaded_zip(http::Form& form) {
    if (form.uploads.empty()) return std::nullopt;
    return File{form.uploads.front().file_name, false, std::move(form.uploads.front().content)};
}

Redirect offer(Visit& visit, const PackageOffer& package) {
    return {"/admin/review/" + review_package(visit.service, visit.viewer(), package, visit.stop)};
}

json::array printable_texts(Words texts) {
    for (std::string& text : texts) text = printable(text);
    return json_texts(texts);
}

}  // namespace

Answer packages_page(Visit& visit) {
    json::array reviews;
    for (const PackageReview& review : visit.service.package_reviews.all())
        reviews.push_back({{"id", review.id},
                           {"name", review_title(review)},
                           {"source", review.source},
                           {"state", review.is_running        ? "is being verified"
                                     : review.refusal.empty() ? "waits for a decision"
                                                              : "is refused"}});
    const Reading reading = visit.service.ledger.read();
    json::array rows;
    for (const ContestProblem* problem : reading->all_problems_in_order())
        rows.push_back(package_values(visit.service, reading.state, *problem));
    return View{"packages",
                "Packages",
                {{"rows", std::move(rows)},
                 {"reviews", std::move(reviews)},
                 {"is_final", reading->schedule.finalised.has_value()}}};
}

Answer take_new_problem(Visit& visit) {
    std::optional<File> zip = uploaded_zip(visit.form);
    std::string id = visit.form.text("problem");
    if (trim(id).empty() && !zip)
        throw Refusal("Choose the package's zip, or give the id that problems.yaml lists.");
    if (trim(id).empty()) id = std::filesystem::path(zip.value().name).stem();
    const ContestProblem problem =
        new_problem(visit.service.ledger.read().state, id, visit.form.text("label"), visit.form.text("name"),
                    visit.form.text("color"));
    return offer(visit, {problem, std::move(zip)});
}

Answer take_package(Visit& visit) {
    const std::string id =
        existing(visit.service.ledger.read()->problems, visit.arguments.front(), "problem").id;
    if (visit.form.text("from") == "folder") return offer(visit, {{id}});
    if (visit.form.uploads.size() != 1) throw Refusal("Choose the package's zip.");
    return offer(visit, {{id}, uploaded_zip(visit.form)});
}

Answer change_problem(Visit& visit) {
    const std::string action = visit.form.text("action");
    const std::string& id = visit.arguments.front();
    if (action == "go_back")
        return Redirect{"/admin/problems", restore_previous_package(visit.service, visit.actor(), id)};
    if (action != "withdraw" && action != "bring_back") throw Refusal("There is no such action.");
    return Redirect{"/admin/problems", set_withdrawn(visit.service, visit.actor(), id, action == "withdraw")};
}

Answer review_page(Visit& visit) {
    const PackageReview review = visit.service.package_reviews.get(visit.arguments.front());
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

Answer decide_on_review(Visit& visit) {
    const std::string action = visit.form.text("action");
    if (action == "accept")
        return Redirect{"/admin/problems",
                        accept_package(visit.service, visit.actor(), visit.arguments.front())};
    if (action != "discard") throw Refusal("There is no such action.");
    visit.service.package_reviews.remove(visit.service.package_reviews.get(visit.arguments.front()).id);
    return Redirect{"/admin/problems", "The package is discarded."};
}

}  // namespace grader::web
