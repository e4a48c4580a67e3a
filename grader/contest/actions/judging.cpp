#include "contest/actions/judging.hpp"

#include <fmt/core.h>

#include "base/base.hpp"
#include "base/display.hpp"
#include "base/log.hpp"
#include "contest/rules/outcome.hpp"

namespace grader::contest {
namespace {

constexpr std::chrono::seconds between_tries_to_store(2);

jobs::JudgingTask task_for(const Repository& repository, Store& store, Id submission_id) {
    jobs::JudgingTask task;
    {
        const ReadView read_view = repository.read();
        const ContestSubmission& submission = read_view->submissions.at(submission_id);
        task = {read_view->problems.at(submission.problem_id).package,
                {"submission", {}, submission.language, submission.entry_point}};
    }
    task.submission.files = store.files_of(submission_id);
    return task;
}

void store_judgement(Service& service, Id judging_id, const std::string& package,
                     const problem::Judgement& judgement) {
    // A judge error may mean that the problem cannot be loaded, so an empty problem is used after a judge
    // error.
    static const problem::Problem unopened;
    const problem::Problem& problem =
        judgement.has_judge_error() ? unopened : service.problem_store.get(package).problem;
    service.repository.change([&](Transaction& transaction) {
        Judging judging = transaction.state.judgings.at(judging_id);
        if (judging.outcome) return;
        const ContestSubmission& submission = transaction.state.submissions.at(judging.submission_id);
        judging.ended = transaction.now;
        judging.package = package;
        judging.outcome = outcome_of(problem, judgement);
        if (!judging.has_result()) {
            log::warning(fmt::format("submission {} has a judge error: {}", submission.id,
                                     printable_line(first_lines(judgement.message, 1))));
        }
        transaction.put.emplace_back(std::move(judging));
        transaction.judgements[judging_id] = judgement;
    });
}

/// Stores a judging's outcome, unless it has one already. While the disk is full, this waits and retries.
/// Throws Cancelled.
void record_judgement(Service& service, Id judging_id, const std::string& package,
                      problem::Judgement judgement, const std::stop_token& stop) {
    const Judging judging = service.repository.read()->judgings.at(judging_id);
    if (judging.outcome) return;
    service.outputs.take_from(judgement, output_key(judging));
    for (;;) {
        try {
            return store_judgement(service, judging_id, package, judgement);
        } catch (const StoreError&) {
            if (!sleep_unless_stopped(between_tries_to_store, stop)) throw Cancelled{};
        }
    }
}

}  // namespace

Digest output_key(const Judging& judging) {
    // The key includes the time, because after a backup is restored another judging may get the same id.
    return Digest::of_parts(judging.id, judging.asked.time_since_epoch().count());
}

void enqueue(Service& service, const ContestSubmission& submission, const Judging& judging) {
    const jobs::Priority priority = judging.rejudge_id != 0  ? jobs::Priority::rejudge
                                    : submission.is_practice ? jobs::Priority::trial
                                                             : jobs::Priority::live;
    service.queue.add(
        {fmt::format("judging-{}", judging.id), fmt::format("submission {}", submission.id), priority,
         submission.team_id, submission.language,
         [&service, id = submission.id] { return task_for(service.repository, service.store, id); },
         [&service, id = judging.id](const jobs::JudgingTask& task, const problem::Judgement& judgement,
                                     const std::stop_token& stop) {
             record_judgement(service, id, task.package, judgement, stop);
         }});
}

void enqueue_unfinished(Service& service) {
    const ReadView read_view = service.repository.read();
    const Rejudge* open = read_view->open_rejudge();
    for (const auto& [id, judging] : read_view->judgings) {
        const ContestSubmission& submission = read_view->submissions.at(judging.submission_id);
        const bool is_wanted =
            submission.judging_id == id || (open != nullptr && judging.rejudge_id == open->id);
        if (is_wanted && !judging.outcome) enqueue(service, submission, judging);
    }
}

}  // namespace grader::contest
