#include "contest/actions/submitting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "contest/actions/actor.hpp"
#include "contest/actions/judging.hpp"
#include "contest/actions/lookup.hpp"
#include "contest/rules/participation.hpp"
#include "judge/trial.hpp"

namespace grader::contest {
namespace {

void refuse_if_closed(const ContestState& state, const std::string& team_id, Timestamp moment) {
    if (const std::optional<std::string> reason = why_closed(state, team_id, moment))
        throw RuleViolation(*reason);
}

/// Returns the digest of the problem's package. Throws unless the team may see the problem at that moment.
std::string open_package(const Repository& repository, const Viewer& team, const std::string& problem_id,
                         Timestamp moment) {
    const ReadView read_view = repository.read();
    if (read_view->schedule.phase(moment) == Phase::before)
        refuse_if_closed(read_view.state, team.team_id, moment);
    if (problem_id.empty()) throw RuleViolation("Choose the problem.");
    return visible_problem(read_view, team, problem_id).package;
}

void check_rate_limits(const ContestState& state, const std::string& team_id, Timestamp arrived) {
    int recent = 0;
    int unjudged = 0;
    for (const ContestSubmission* earlier : state.submissions_of(team_id)) {
        recent += std::chrono::abs(arrived - earlier->time) < std::chrono::minutes(1) ? 1 : 0;
        unjudged += state.judging_of(*earlier).outcome ? 0 : 1;
    }
    if (recent >= max_submissions_a_minute)
        throw TooOften(fmt::format("You have sent {} submissions within a minute. Wait a moment.", recent));
    if (unjudged >= max_unjudged_submissions)
        throw TooOften(fmt::format("{} of your submissions are waiting. Wait for a verdict.", unjudged));
}

Id sent_before(const ContestState& state, const std::string& team_id, const std::string& request_key) {
    const auto& earlier = state.submissions_of(team_id);
    const auto same = std::ranges::find(earlier, request_key, &ContestSubmission::request_key);
    return request_key.empty() || same == earlier.end() ? 0 : (*same)->id;
}

/// Throws NeedsConfirmation if the files equal the team's last submission to the problem. A team that got no
/// response and reloaded its page may not know that the submission arrived.
void ask_if_repeated(const Transaction& transaction, const ContestSubmission& entry, const Files& files) {
    const auto earlier = std::views::reverse(transaction.state.submissions_of(entry.team_id));
    const auto last = std::ranges::find(earlier, entry.problem_id, &ContestSubmission::problem_id);
    if (last == earlier.end() || (*last)->language != entry.language ||
        !std::ranges::equal(transaction.store.files_of((*last)->id), files, {}, &File::content,
                            &File::content))
        return;
    throw NeedsConfirmation({fmt::format("This is the same as submission {}. Send it again?", (*last)->id),
                             "Send it again",
                             {"It counts as another try."}},
                            "again");
}

}  // namespace

std::optional<std::string> why_closed(const ContestState& state, const std::string& team_id,
                                      Timestamp moment) {
    // An account of the site gets its team only with the first form that it sends.
    if (const Team* team = state.teams.get(team_id); team != nullptr && team->is_disqualified)
        return "Your team is disqualified.";
    const Phase phase = state.schedule.phase(moment);
    if (phase == Phase::before) return "The contest has not started.";
    if (phase == Phase::paused) return "The contest is paused.";
    const std::optional<Milliseconds> left = own_time_left(state, team_id, moment);
    const bool has_time = left > Milliseconds::zero();
    if (phase == Phase::ended && !state.settings.allows_practice && !has_time)
        return "The contest has ended.";
    if (phase == Phase::running && state.settings.window > Milliseconds::zero() && !has_time)
        return left ? "Your window has ended." : "Start your window first.";
    return std::nullopt;
}

Id submit(Service& service, const Viewer& team, Draft draft, Timestamp arrived,
          const SubmitOptions& options) {
    ContestSubmission entry{0, team.team_id, draft.problem_id};
    const problem::Problem& problem =
        service.problem_store.get(open_package(service.repository, team, entry.problem_id, arrived)).problem;
    runner::Submission submission = submission_from(service.languages, problem, std::move(draft));
    entry.language = submission.language;
    entry.entry_point = submission.entry_point;
    entry.time = arrived;
    if (!options.nonce.empty()) {
        entry.request_key = Digest::of_parts(options.nonce, entry.problem_id, entry.language,
                                             entry.entry_point, pack(submission.files))
                                .hex();
    }
    Judging judging;
    service.repository.change([&](Transaction& transaction) {
        const ContestState& state = transaction.state;
        entry.id = sent_before(state, team.team_id, entry.request_key);
        if (entry.id != 0) return;
        refuse_if_closed(state, team.team_id, arrived);
        check_rate_limits(state, team.team_id, arrived);
        if (options.asks_about_repeats) ask_if_repeated(transaction, entry, submission.files);
        entry.id = state.submissions.next_id();
        entry.contest_time = state.schedule.contest_time(arrived);
        entry.is_practice = state.schedule.phase(arrived) == Phase::ended;
        entry.judging_id = state.judgings.next_id();
        judging.id = entry.judging_id;
        judging.submission_id = entry.id;
        judging.asked = transaction.now;
        transaction.put = {entry, judging};
        transaction.files[entry.id] = std::move(submission.files);
    });
    if (judging.id != 0) enqueue(service, entry, judging);
    return entry.id;
}

void start_trial(Service& service, const Viewer& team, Draft draft, const std::optional<std::string>& input) {
    const std::string problem_id = draft.problem_id;
    jobs::JudgingTask task{open_package(service.repository, team, problem_id, current_time())};
    refuse_if_closed(service.repository.read().state, team.team_id, current_time());
    if (!service.repository.read()->settings.allows_trials)
        throw RuleViolation("This contest has no trial runs.");
    const problem::Problem& problem = service.problem_store.get(task.package).problem;
    task.submission = submission_from(service.languages, problem, std::move(draft));
    if (task.submission.language == judge::answers_language)
        throw RuleViolation("Only a program can be tried.");
    if (input && !judge::may_show_output(problem))
        throw RuleViolation("This problem can be tried only on its samples.");
    if (!input && std::ranges::none_of(problem.tests, &problem::TestCase::is_sample))
        throw RuleViolation("This problem has no sample to run. Try your own input.");
    if (input && input->size() > largest_trial_input)
        throw RuleViolation(
            fmt::format("A trial's input may have at most {}.", format_size(largest_trial_input)));
    task.kind = input ? jobs::JudgingTask::Kind::try_input : jobs::JudgingTask::Kind::try_samples;
    task.input = replace_all(input.value_or(""), "\r\n", "\n");
    if (!task.input.empty() && !task.input.ends_with('\n')) task.input += '\n';
    service.trials.start(team.team_id, problem_id, std::move(task));
}

Id start_test_solution(Service& service, const Viewer& judge, Draft draft) {
    if (draft.problem_id.empty()) throw RuleViolation("Choose the problem.");
    TestSolution solution{.time = current_time(), .author = judge.username, .problem_id = draft.problem_id};
    jobs::JudgingTask& task = solution.task;
    task.package = visible_problem(service.repository.read(), judge, draft.problem_id).package;
    task.submission =
        submission_from(service.languages, service.problem_store.get(task.package).problem, std::move(draft));
    task.policy.all_tests = true;
    return service.test_solutions.start(std::move(solution));
}

}  // namespace grader::contest
