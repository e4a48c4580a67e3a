#include "contest/actions/problems.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/unicode.hpp"
#include "contest/actions/packages.hpp"
#include "contest/actions/typed_text.hpp"

namespace grader::contest {
namespace {

bool is_label_taken(const ContestState& state, const std::string& label) {
    return std::ranges::any_of(
        state.problems, [&](const auto& entry) { return folded(entry.second.label) == folded(label); });
}

void refuse_clashes(const ContestState& state, const ContestProblem& problem) {
    refuse_if_finalised(state);
    if (state.problems.contains(problem.id))
        throw Conflict(fmt::format(
            "A problem has the id {} already. Give another id, or replace that problem's package.",
            in_quotes(problem.id)));
    if (is_label_taken(state, problem.label))
        throw Conflict(
            fmt::format("A problem has the label {} already. Give another label.", in_quotes(problem.label)));
}

std::size_t count_submissions_to(const ContestState& state, const std::string& problem_id) {
    return static_cast<std::size_t>(std::ranges::count(
        state.submissions, problem_id, [](const auto& entry) { return entry.second.problem_id; }));
}

const ContestProblem& changeable_problem(const Transaction& transaction, const Actor& admin,
                                         const std::string& id) {
    refuse_if_stale(transaction, admin, "problem/" + id);
    return existing(transaction.state.problems, id, "problem");
}

/// Gives the problem another package, and returns a sentence that describes the effect.
std::string switch_package(jobs::ProblemStore& problem_store, Transaction& transaction,
                           ContestProblem problem, const std::string& package) {
    if (transaction.state.open_rejudge() != nullptr)
        throw RuleViolation("A rejudge is open. Apply or cancel it first.");
    const std::optional<Rational> max_score = max_score_of(problem_store.get(package).problem);
    if (problem.max_score != max_score) refuse_if_finalised(transaction.state);
    problem.max_score = max_score;
    problem.previous_package = std::exchange(problem.package, package);
    transaction.put.emplace_back(std::move(problem));
    return "It judges all submissions from now on. Earlier verdicts stand until you rejudge them, and you "
           "can go back.";
}

std::string add_problem(Transaction& transaction, ContestProblem problem) {
    refuse_clashes(transaction.state, problem);
    const std::vector<const ContestProblem*> others = transaction.state.all_problems_in_order();
    problem.ordinal = others.empty() ? 1 : others.back()->ordinal + 1;
    transaction.put.emplace_back(std::move(problem));
    return transaction.state.schedule.phase(transaction.now) == Phase::before
               ? "Teams see it from the start. You can withdraw it again."
               : "Teams see it at once. You can withdraw it again.";
}

}  // namespace

ContestProblem checked_new_problem(const ContestState& state, std::string_view id, std::string_view label,
                                   std::string_view name, std::string_view color) {
    const auto optional_name = [](std::string_view typed, const char* what) {
        return trim(typed).empty() ? "" : checked_name(typed, what);
    };
    ContestProblem problem{.id = std::string(trim(id)),
                           .label = optional_name(label, "The label"),
                           .name = optional_name(name, "The name"),
                           .color = optional_name(color, "The colour")};
    if (!is_contest_id(problem.id))
        throw RuleViolation(
            fmt::format(R"({} cannot be a problem's id. Give one of up to 36 letters, digits, "_" and "-".)",
                        in_quotes(problem.id)));
    for (std::size_t index = 0; problem.label.empty(); ++index) {
        if (!is_label_taken(state, default_label(index))) problem.label = default_label(index);
    }
    refuse_clashes(state, problem);
    return problem;
}

std::string accept_package(Service& service, const Actor& admin, const std::string& review_id) {
    const PackageReview review = service.package_reviews.get(review_id);
    if (review.is_running || !review.refusal.empty())
        throw RuleViolation("This package has not passed its checks.");
    const ContestProblem& offered = review.problem;
    const bool is_new = review.replaced_package.empty();
    service.repository.change([&](Transaction& transaction) {
        Question question{
            fmt::format("{} problem {}?", is_new ? "Add" : "Replace the package of", offered.label),
            is_new ? "Add it" : "Replace it", review.doubts};
        if (is_new) {
            question.effects.push_back(add_problem(transaction, offered));
        } else if (const ContestProblem& current =
                       existing(transaction.state.problems, offered.id, "problem");
                   current.package == review.replaced_package) {
            question.effects.push_back(
                switch_package(service.problem_store, transaction, current, offered.package));
        } else {
            throw Conflict(
                "The problem has got another package since this one was compared with it. Offer this one "
                "again.");
        }
        if (!review.fingerprint.empty())
            transaction.put.emplace_back(Import{package_import_id(offered.id), review.fingerprint});
        transaction.note(admin.username,
                         fmt::format("{} {}, from {}", is_new ? "added problem" : "replaced the package of",
                                     offered.label, review.source),
                         "problem/" + offered.id);
        require_confirmation(transaction, admin, question);
    });
    service.package_reviews.remove(review_id);
    return fmt::format(
        "Problem {} {}", offered.label,
        is_new ? "is added." : "has its new package. Earlier verdicts stand until you rejudge.");
}

std::string restore_previous_package(Repository& repository, jobs::ProblemStore& problem_store,
                                     const Actor& admin, const std::string& problem_id) {
    std::string label;
    repository.change([&](Transaction& transaction) {
        const ContestProblem& problem = changeable_problem(transaction, admin, problem_id);
        if (problem.previous_package.empty()) throw RuleViolation("This problem has had no other package.");
        label = problem.label;
        const jobs::StoredProblem& previous = problem_store.get(problem.previous_package);
        const std::string facts = fmt::format("That is {}, with {}; version {}.", in_quotes(previous.title),
                                              count_of(previous.problem.tests.size(), "test"),
                                              problem.previous_package.substr(0, 8));
        const std::string effect =
            switch_package(problem_store, transaction, problem, problem.previous_package);
        transaction.note(admin.username, "went back to the previous package of " + label,
                         "problem/" + problem_id);
        require_confirmation(
            transaction, admin,
            {"Go back to the previous package of " + label + "?", "Go back", {facts, effect}});
    });
    return "Problem " + label + " has its previous package again. Earlier verdicts stand until you rejudge.";
}

std::string set_withdrawn(Repository& repository, const Actor& admin, const std::string& problem_id,
                          bool is_withdrawn) {
    ContestProblem problem;
    repository.change([&](Transaction& transaction) {
        refuse_if_finalised(transaction.state);
        problem = changeable_problem(transaction, admin, problem_id);
        problem.is_withdrawn = is_withdrawn;
        transaction.put.emplace_back(problem);
        transaction.note(admin.username,
                         (is_withdrawn ? "withdrew problem " : "brought back problem ") + problem.label,
                         "problem/" + problem_id);
        const std::string submissions =
            count_of(count_submissions_to(transaction.state, problem_id), "submission");
        require_confirmation(
            transaction, admin,
            is_withdrawn
                ? Question{"Withdraw problem " + problem.label + "?",
                           "Withdraw it",
                           {"Teams no longer see it. It has " + submissions +
                            ", which will not count. You can bring it back."},
                           ""}
                : Question{"Bring problem " + problem.label + " back?",
                           "Bring it back",
                           {"Teams see it again. It has " + submissions + ", which will count again."},
                           ""});
    });
    return "Problem " + problem.label + (is_withdrawn ? " is withdrawn." : " is back.");
}

}  // namespace grader::contest
