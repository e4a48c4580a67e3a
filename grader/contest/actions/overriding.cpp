#include "contest/actions/overriding.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/checked_value.hpp"
#include "contest/actions/typed_text.hpp"

namespace grader::contest {
namespace {

Outcome chosen_outcome(const ContestProblem& problem, std::string_view verdict, std::string_view score) {
    using enum problem::Verdict;
    constexpr std::array choices = {AC, WA, TLE, MLE, OLE, RTE, CE};
    const auto* chosen =
        std::ranges::find(choices, verdict, [](problem::Verdict choice) { return to_string(choice); });
    if (chosen == choices.end()) throw RuleViolation("Choose the verdict.");
    const std::optional<Rational> points = !trim(score).empty() ? Rational::parse(trim(score))
                                           : *chosen == AC      ? problem.max_score
                                                                : Rational();
    if (!points || *points < 0 || *points > problem.max_score.value_or(*points)) {
        throw RuleViolation("Give a score of 0 or more" +
                            (problem.max_score ? ", and at most " + problem.max_score->to_string() : "") +
                            ".");
    }
    if (*chosen == CE && *points != 0)
        throw RuleViolation("A compile error has no score. Choose another verdict.");
    return {*chosen, *chosen == AC, *points};
}

std::string submission_subject(Id id) {
    return fmt::format("submission/{}", id);
}

const ContestSubmission& changeable_submission(const Transaction& transaction, const Actor& admin, Id id) {
    refuse_if_finalised(transaction.state);
    refuse_if_stale(transaction, admin, submission_subject(id));
    return existing(transaction.state.submissions, id, "submission");
}

/// Returns text such as "WA", or under IOI scoring "WA with score 30".
std::string result_words(const ContestState& state, const Judging& judging) {
    const bool has_score = state.settings.scoring == Scoring::ioi && judging.has_result();
    return verdict_word(judging) +
           (has_score ? " with score " + checked_value(judging.outcome).score.to_string() : "");
}

std::string verdict_change_text(const ContestState& state, const ContestSubmission& submission,
                                const Judging& after) {
    return fmt::format("Submission {}, by {} to {}: {} → {}. The team is told.", submission.id,
                       state.teams.at(submission.team_id).name,
                       state.problems.at(submission.problem_id).label,
                       result_words(state, state.judging_of(submission)), result_words(state, after));
}

}  // namespace

std::string verdict_word(const Judging& judging) {
    return judging.outcome ? std::string(to_string(judging.outcome->verdict)) : "pending";
}

void make_count(Transaction& transaction, Judging judging) {
    ContestSubmission submission = transaction.state.submissions.at(judging.submission_id);
    judging.replaced_id = std::exchange(submission.judging_id, judging.id);
    transaction.put.insert(transaction.put.end(), {std::move(judging), std::move(submission)});
}

void override_verdict(Repository& repository, const Actor& admin, Id submission_id, std::string_view verdict,
                      std::string_view score, std::string_view reason) {
    repository.change([&](Transaction& transaction) {
        const ContestState& state = transaction.state;
        const ContestSubmission& submission = changeable_submission(transaction, admin, submission_id);
        ContestProblem problem = state.problems.at(submission.problem_id);
        if (state.settings.scoring != Scoring::ioi && !problem.max_score) problem.max_score = 0;
        Judging judging{state.judgings.next_id(),
                        submission_id,
                        0,
                        transaction.now,
                        transaction.now,
                        chosen_outcome(problem, verdict, score),
                        checked_text(reason, "The reason")};
        // Unless the override lowers the score, the submission keeps its group scores, which combine with
        // those of the team's other submissions.
        const Judging& old = state.judging_of(submission);
        if (old.has_result() && judging.outcome->score >= old.outcome->score)
            judging.outcome->parts = old.outcome->parts;
        transaction.note(
            admin.username,
            fmt::format("changed submission {} from {} to {}: {}", submission_id, verdict_word(old),
                        result_words(state, judging), judging.override_reason),
            submission_subject(submission_id));
        make_count(transaction, judging);
        require_confirmation(
            transaction, admin,
            {"Override the verdict?", "Override", {verdict_change_text(state, submission, judging)}});
    });
}

void restore_judging(Transaction& transaction, const Judging& earlier, Id copy_id) {
    Judging copy = earlier;
    copy.id = copy_id;
    copy.rejudge_id = 0;
    copy.ended = copy.asked = transaction.now;
    if (copy.original_id == 0) copy.original_id = earlier.id;
    if (std::optional<problem::Judgement> details = transaction.store.judgement_of(earlier.id))
        transaction.judgements[copy_id] = std::move(*details);
    make_count(transaction, std::move(copy));
}

void take_verdict_back(Repository& repository, const Actor& admin, Id submission_id) {
    repository.change([&](Transaction& transaction) {
        const ContestState& state = transaction.state;
        const ContestSubmission& submission = changeable_submission(transaction, admin, submission_id);
        const Judging& current = state.judging_of(submission);
        const Judging* earlier = state.judgings.get(current.replaced_id);
        if (earlier == nullptr || !earlier->outcome)
            throw RuleViolation("This submission has no earlier verdict to go back to. Rejudge it instead.");
        restore_judging(transaction, *earlier, state.judgings.next_id());
        transaction.note(admin.username,
                         fmt::format("changed submission {} from {} back to {}", submission_id,
                                     verdict_word(current), result_words(state, *earlier)),
                         submission_subject(submission_id));
        require_confirmation(transaction, admin,
                             {"Go back to the earlier verdict?",
                              "Go back",
                              {verdict_change_text(state, submission, *earlier)}});
    });
}

}  // namespace grader::contest
