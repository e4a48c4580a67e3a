#include "contest/actions/rejudging.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "contest/actions/judging.hpp"
#include "contest/actions/overriding.hpp"

namespace grader::contest {
namespace {

std::string rejudge_subject(Id id) {
    return fmt::format("rejudge/{}", id);
}

std::string description_of(const ContestLanguages& languages, const ContestState& state,
                           const SubmissionFilter& filter) {
    if (filter.id != 0) return fmt::format("submission {}", filter.id);
    std::string text = "all submissions";
    if (!filter.problem_id.empty()) text += " to " + state.problems.at(filter.problem_id).label;
    if (!filter.team_id.empty()) text += " by " + state.teams.at(filter.team_id).name;
    if (!filter.language.empty()) text += " in " + languages.name_of(filter.language);
    if (!filter.verdict.empty()) text += " that are " + filter.verdict;
    return text;
}

Rejudge open_rejudge_of(const Transaction& transaction, const Actor& admin, Id id) {
    const Rejudge& rejudge = existing(transaction.state.rejudges, id, "rejudge");
    refuse_if_stale(transaction, admin, rejudge_subject(id));
    if (rejudge.state != RejudgeState::open)
        throw RuleViolation("This rejudge has been applied or cancelled already.");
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

}  // namespace

bool SubmissionFilter::selects(const ContestState& state, const ContestSubmission& submission) const {
    const auto fits = [](const std::string& wanted, const std::string& value) {
        return wanted.empty() || wanted == value;
    };
    return (id == 0 || id == submission.id) && fits(problem_id, submission.problem_id) &&
           fits(team_id, submission.team_id) && fits(language, submission.language) &&
           (verdict.empty() || verdict == verdict_word(state.judging_of(submission)));
}

Id start_rejudge(Service& service, const Viewer& admin, const SubmissionFilter& filter) {
    Id id = 0;
    std::vector<std::pair<ContestSubmission, Judging>> asked;
    service.repository.change([&](Transaction& transaction) {
        const ContestState& state = transaction.state;
        refuse_if_finalised(state);
        if (const Rejudge* open = state.open_rejudge())
            throw RuleViolation(fmt::format("Rejudge {} is still open. Apply or cancel it first.", open->id));
        id = state.rejudges.next_id();
        Id judging_id = state.judgings.next_id();
        std::size_t overridden = 0;
        for (const auto& [number, submission] : state.submissions) {
            if (!filter.selects(state, submission)) continue;
            if (filter.id == 0 && filter.problem_id.empty() &&
                state.problems.at(submission.problem_id).is_withdrawn)
                continue;
            if (filter.id == 0 && !state.judging_of(submission).override_reason.empty()) {
                ++overridden;
            } else {
                asked.emplace_back(submission, Judging{judging_id++, number, id, transaction.now});
            }
        }
        const std::string exception =
            overridden > 0 ? ", except " + count_of(overridden, "overridden verdict") : "";
        if (asked.empty()) throw RuleViolation("No submission fits that choice" + exception + ".");
        const Rejudge rejudge{id, transaction.now,
                              description_of(service.languages, state, filter) + exception};
        transaction.put.emplace_back(rejudge);
        for (const auto& [submission, judging] : asked) transaction.put.emplace_back(judging);
        transaction.note(admin.username, fmt::format("started rejudge {}, of {}", id, rejudge.description));
    });
    for (const auto& [submission, judging] : asked) enqueue(service, submission, judging);
    return id;
}

void apply_rejudge(Repository& repository, const Actor& admin, Id id) {
    repository.change([&](Transaction& transaction) {
        const ContestState& state = transaction.state;
        Rejudge rejudge = open_rejudge_of(transaction, admin, id);
        const RejudgeReport report = report_on_rejudge(state, rejudge);
        if (report.finished < report.total)
            throw RuleViolation("The rejudge has not finished. Wait for it, or cancel it.");
        rejudge.state = RejudgeState::applied;
        transaction.put.emplace_back(std::move(rejudge));
        for (const auto& [number, submission] : state.submissions) {
            const Judging& judging = state.judging_after(submission, id);
            if (judging.id != submission.judging_id) make_count(transaction, judging);
        }
        const std::string results = count_of(report.differences.size(), "result");
        transaction.note(admin.username, fmt::format("applied rejudge {}, which changed {}", id, results),
                         rejudge_subject(id));
        require_confirmation(
            transaction, admin,
            {"Apply the rejudge?", "Apply", {"It changes " + results + ". You can take it back."}});
    });
}

void take_rejudge_back(Repository& repository, const Actor& admin, Id id) {
    repository.change([&](Transaction& transaction) {
        const ContestState& state = transaction.state;
        refuse_if_finalised(state);
        Rejudge rejudge = existing(state.rejudges, id, "rejudge");
        refuse_if_stale(transaction, admin, rejudge_subject(id));
        if (rejudge.state != RejudgeState::applied || rejudge.is_taken_back)
            throw RuleViolation("Only a rejudge that is applied can be taken back, and only once.");
        if (state.open_rejudge() != nullptr)
            throw RuleViolation("Another rejudge is open. Apply or cancel it first.");
        std::size_t restored = 0;
        for (const auto& [submission, before, after] : report_on_rejudge(state, rejudge).differences) {
            if (submission->judging_id == after->id && before->outcome)
                restore_judging(transaction, *before, state.judgings.next_id() + static_cast<Id>(restored++));
        }
        rejudge.is_taken_back = true;
        transaction.put.emplace_back(std::move(rejudge));
        const std::string results = count_of(restored, "result");
        transaction.note(admin.username, fmt::format("took rejudge {} back, which restored {}", id, results),
                         rejudge_subject(id));
        require_confirmation(
            transaction, admin,
            {"Take the rejudge back?",
             "Take it back",
             {"This restores " + results + ". Those that have changed again since stay as they are."}});
    });
}

void cancel_rejudge(Repository& repository, ContestQueue& queue, const Actor& admin, Id id) {
    repository.change([&](Transaction& transaction) {
        Rejudge rejudge = open_rejudge_of(transaction, admin, id);
        rejudge.state = RejudgeState::cancelled;
        transaction.put.emplace_back(std::move(rejudge));
        transaction.note(admin.username, fmt::format("cancelled rejudge {}", id), rejudge_subject(id));
    });
    // withdraw() drops the jobs of any rejudge. The ReadView blocks changes, so no new rejudge can start
    // between the check and that call.
    const ReadView read_view = repository.read();
    if (read_view->open_rejudge() == nullptr) queue.withdraw(jobs::Priority::rejudge);
}

std::string_view rejudge_state_word(const Rejudge& rejudge) {
    constexpr std::array words = {"open", "applied", "cancelled"};
    return rejudge.is_taken_back ? "taken back" : words.at(static_cast<std::size_t>(rejudge.state));
}

RejudgeReport report_on_rejudge(const ContestState& state, const Rejudge& rejudge) {
    RejudgeReport report;
    for (const auto& [judging_id, judging] : state.judgings) {
        if (judging.rejudge_id != rejudge.id) continue;
        ++report.total;
        if (!judging.outcome) continue;
        ++report.finished;
        const ContestSubmission& submission = state.submissions.at(judging.submission_id);
        if (!judging.has_result()) report.failed.push_back(submission.id);
        const bool would_count =
            rejudge.state == RejudgeState::open && &state.judging_after(submission, rejudge.id) == &judging;
        const Judging* before = state.judgings.get(would_count ? submission.judging_id : judging.replaced_id);
        if (before != nullptr && !counts_the_same(*before, judging))
            report.differences.push_back({&submission, before, &judging});
    }
    return report;
}

}  // namespace grader::contest
