#include "service/rejudging.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "service/judging.hpp"
#include "service/typed_text.hpp"

namespace grader {
namespace {

std::string verdict_word(const Judging& judging) {
    return judging.outcome ? std::string(to_string(judging.outcome->verdict)) : "pending";
}

std::string description_of(const Service& service, const ContestState& state,
                           const SubmissionFilter& filter) {
    if (filter.id != 0) return fmt::format("submission {}", filter.id);
    std::string text = "all submissions";
    if (!filter.problem_id.empty()) text += " to " + state.problems.at(filter.problem_id).label;
    if (!filter.team_id.empty()) text += " by " + state.teams.at(filter.team_id).name;
    if (!filter.language.empty()) text += " in " + language_name(service, filter.language);
    if (!filter.verdict.empty()) text += " that are " + filter.verdict;
    return text;
}

Rejudge closed_as(RejudgeState ending, const ContestState& state, Serial id) {
    Rejudge rejudge = existing(state.rejudges, id, "rejudge");
    if (rejudge.state != RejudgeState::open)
        throw Refusal("This rejudge has been applied or cancelled already.");
    rejudge.state = ending;
    return rejudge;
}

bool counts_the_same(const Judging& left, const Judging& right) {
    if (!left.outcome || !right.outcome) return false;
    const auto what_counts = [](const Outcome& outcome) {
        return std::tie(outcome.verdict, outcome.passed_all, outcome.score);
    };
    return what_counts(*left.outcome) == what_counts(*right.outcome) &&
           std::ranges::equal(left.outcome->parts, right.outcome->parts, {}, &ScorePart::score,
                              &ScorePart::score);
}

Outcome chosen_outcome(const ContestProblem& problem, std::string_view verdict, std::string_view score) {
    using enum Verdict;
    constexpr std::array choices = {AC, WA, TLE, MLE, OLE, RTE, CE};
    const auto* chosen =
        std::ranges::find(choices, verdict, [](Verdict choice) { return to_string(choice); });
    if (chosen == choices.end()) throw Refusal("Choose the verdict.");
    const std::optional<Rational> points = !trim(score).empty() ? Rational::parse(trim(score))
                                           : *chosen == AC      ? problem.max_score
                                                                : Rational();
    if (!points || *points < 0 || *points > problem.max_score.value_or(*points)) {
        throw Refusal("Give a score of 0 or more" +
                      (problem.max_score ? ", and at most " + problem.max_score->to_string() : "") + ".");
    }
    if (*chosen == CE && *points != 0) throw Refusal("A compile error has no score. Choose another verdict.");
    return {*chosen, *chosen == AC, *points};
}

}  // namespace

bool SubmissionFilter::selects(const ContestState& state, const ContestSubmission& submission) const {
    const auto fits = [](const std::string& wanted, const std::string& value) {
        return wanted.empty() || wanted == value;
    };
    return (id == 0 || id == submission.id) && fits(problem_id, submission.problem_id) &&
           fits(team_id, submission.team_id) && fits(language, submission.language) &&
           (verdict.empty() || verdict == verdict_word(state.judging_of(submission)));
}

Serial start_rejudge(Service& service, const Viewer& admin, const SubmissionFilter& filter) {
    Serial id = 0;
    std::vector<std::pair<ContestSubmission, Judging>> asked;
    service.ledger.change([&](Edit& edit) {
        const ContestState& state = edit.state;
        refuse_if_finalised(state);
        if (const Rejudge* open = state.open_rejudge())
            throw Refusal(fmt::format("Rejudge {} is still open. Apply or cancel it first.", open->id));
        id = state.rejudges.next_id();
        Serial judging_id = state.judgings.next_id();
        for (const auto& [number, submission] : state.submissions) {
            const bool is_overridden = !state.judging_of(submission).override_reason.empty();
            if (filter.selects(state, submission) && (!is_overridden || filter.id != 0))
                asked.emplace_back(submission, Judging{judging_id++, number, id, edit.now});
        }
        if (asked.empty()) throw Refusal("No submission fits that choice.");
        const Rejudge rejudge{id, edit.now, description_of(service, state, filter)};
        edit.put.emplace_back(rejudge);
        for (const auto& [submission, judging] : asked) edit.put.emplace_back(judging);
        edit.note(admin.username, fmt::format("started rejudge {}, of {}", id, rejudge.description));
    });
    for (const auto& [submission, judging] : asked) enqueue(service, submission, judging);
    return id;
}

void apply_rejudge(Service& service, const Viewer& admin, Serial id) {
    service.ledger.change([&](Edit& edit) {
        const ContestState& state = edit.state;
        edit.put.emplace_back(closed_as(RejudgeState::applied, state, id));
        const RejudgePreview preview = preview_of(state, id);
        if (preview.finished < preview.total)
            throw Refusal("The rejudge has not finished. Wait for it, or cancel it.");
        for (const auto& [number, submission] : state.submissions) {
            const Serial judging_id = state.judging_after(submission, id).id;
            if (judging_id == submission.judging_id) continue;
            ContestSubmission changed = submission;
            changed.judging_id = judging_id;
            edit.put.emplace_back(std::move(changed));
        }
        edit.note(admin.username, fmt::format("applied rejudge {}, which changed {}", id,
                                              count_of(preview.differences.size(), "result")));
    });
}

void cancel_rejudge(Service& service, const Viewer& admin, Serial id) {
    service.ledger.change([&](Edit& edit) {
        edit.put.emplace_back(closed_as(RejudgeState::cancelled, edit.state, id));
        edit.note(admin.username, fmt::format("cancelled rejudge {}", id));
    });
    // Under the reading, so that a rejudge which begins now keeps its jobs.
    const Reading reading = service.ledger.read();
    if (reading->open_rejudge() == nullptr)
        service.queue.withdraw([](const Job& job) { return job.priority == Priority::rejudge; });
}

RejudgePreview preview_of(const ContestState& state, Serial id) {
    RejudgePreview preview;
    for (const auto& [judging_id, judging] : state.judgings) {
        if (judging.rejudge_id != id) continue;
        ++preview.total;
        if (!judging.outcome) continue;
        ++preview.finished;
        const ContestSubmission& submission = state.submissions.at(judging.submission_id);
        const Judging& before = state.judging_of(submission);
        if (!judging.has_result()) preview.failed.push_back(submission.id);
        if (&state.judging_after(submission, id) == &judging && !counts_the_same(before, judging))
            preview.differences.push_back({&submission, &before, &judging});
    }
    std::map<std::string, ScoreRow> before;
    for (const ScoreRow& row : scoreboard_of(state, {})) before.emplace(row.team_id, row);
    for (const ScoreRow& row : scoreboard_of(state, {.rejudge_id = id})) {
        const ScoreRow& old = before.at(row.team_id);
        if (old.rank != row.rank || std::is_neq(compare_totals(old.total, row.total, state.settings.scoring)))
            preview.moves.push_back({old, row});
    }
    return preview;
}

void override_verdict(Service& service, const Viewer& admin, Serial submission_id, std::string_view verdict,
                      std::string_view score, std::string_view reason) {
    service.ledger.change([&](Edit& edit) {
        const ContestState& state = edit.state;
        refuse_if_finalised(state);
        ContestSubmission submission = existing(state.submissions, submission_id, "submission");
        const bool has_scores = state.settings.scoring == Scoring::ioi;
        ContestProblem problem = state.problems.at(submission.problem_id);
        if (!has_scores && !problem.max_score) problem.max_score = 0;
        Judging judging{state.judgings.next_id(),
                        submission_id,
                        0,
                        edit.now,
                        edit.now,
                        chosen_outcome(problem, verdict, score),
                        checked_text(reason, "The reason")};
        // Unless points are taken away, its groups still add to those of the team's other submissions.
        if (const Judging& old = state.judging_of(submission);
            old.has_result() && judging.outcome->score >= old.outcome->score)
            judging.outcome->parts = old.outcome->parts;
        edit.note(admin.username,
                  fmt::format("changed submission {} from {} to {}{}: {}", submission_id,
                              verdict_word(state.judging_of(submission)), verdict_word(judging),
                              has_scores ? " with score " + judging.outcome->score.to_string() : "",
                              judging.override_reason));
        submission.judging_id = judging.id;
        edit.put = {judging, submission};
    });
}

}  // namespace grader
