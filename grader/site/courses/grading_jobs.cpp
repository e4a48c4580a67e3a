#include "site/courses/grading_jobs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/json.hpp"
#include "base/log.hpp"
#include "base/parallel.hpp"
#include "base/stored_form.hpp"
#include "course/grading.hpp"
#include "site/courses/attempts.hpp"
#include "site/courses/records.hpp"

namespace grader::site {
namespace {

constexpr std::chrono::seconds between_tries_to_store_a_result(2);

/// Returns the row of an attempt that still exists, with its hand-in's sender and time.
std::optional<Database::Row> attempt_row(Database& database, Id id) {
    std::vector<Database::Row> rows =
        rows_of(database,
                "SELECT hand_in, attempts.assignment, attempts.task, is_regrade, problem, attempts.language, "
                "sender, time "
                "FROM attempts JOIN hand_ins ON hand_ins.id = hand_in WHERE attempts.id = ?",
                {id});
    return rows.empty() ? std::nullopt : std::optional(std::move(rows.front()));
}

/// Returns null for a task that the course no longer has.
std::pair<const course::Task*, const ServedTask*> task_of(const LoadedCourse& course,
                                                          const Database::Row& row) {
    const ServedAssignment* served = course.find(text_in(row, "assignment"));
    if (served != nullptr && served->offered && number_in(row, "is_regrade") != 0)
        served = served->offered.get();
    for (std::size_t task = 0; served != nullptr && task < served->tasks.size(); ++task) {
        if (served->assignment.tasks[task].id == text_in(row, "task"))
            return {&served->assignment.tasks[task], &served->tasks[task]};
    }
    return {};
}

jobs::JudgingTask judging_task(CourseService& service, Id id) {
    const CourseView view = service.read();
    const std::optional<Database::Row> row = attempt_row(*view.database, id);
    if (!row) throw std::runtime_error("the regrade was cancelled");
    const course::Task* task = task_of(*view.course, *row).first;
    return {.package = text_in(*row, "problem"),
            .submission = from_stored_form<runner::Submission>(
                view.database->value("SELECT program FROM attempt_details WHERE attempt = ?", {id})),
            .policy = course::policy_for(task != nullptr ? *task : course::Task(),
                                         number_in(*row, "is_regrade") != 0)};
}

void notify_authors(CourseService& service, Id hand_in) {
    const CourseView view = service.read();
    for (const std::size_t student : authors_of(view, hand_in))
        service.context.notify(view->students[student].account_id);
}

/// The search takes seconds, so it follows the result and holds no worker.
void look_for_failing_input(CourseService& service, Id id, const Database::Row& row,
                            const jobs::JudgingTask& task, const problem::Judgement& judgement) {
    const std::shared_ptr<const LoadedCourse> course = service.course();
    const ServedTask* served = task_of(*course, row).second;
    const bool fails = std::ranges::any_of(judgement.tests, [](const problem::TestResult& test) {
        return test.verdict != problem::Verdict::AC;
    });
    if (served == nullptr || !served->finder || served->in_use != task.package || !fails ||
        judgement.has_judge_error())
        return;
    service.run_later([&service, id, finder = served->finder, hand_in = number_in(row, "hand_in"),
                       language = judgement.language] {
        if (!attempt_row(*service.read().database, id)) return;
        const std::optional<problem::TestResult> found =
            finder->search(judging_task(service, id).submission, {.language = language});
        if (!found) return;
        service.change([&](const CourseView& view) {
            view.database->run("UPDATE attempt_details SET failing_input = ? WHERE attempt = ?",
                               {stored_form(problem::Judgement{.tests = {*found}}), id});
        });
        notify_authors(service, hand_in);
    });
}

void record_result(CourseService& service, Id id, const jobs::JudgingTask& task,
                   const problem::Judgement& judgement) {
    // A judge error may mean that the problem cannot be loaded.
    static const problem::Problem unopened;
    const problem::Problem& problem =
        judgement.has_judge_error() ? unopened : service.context.root.problem_store.get(task.package).problem;
    std::optional<Database::Row> row;
    service.change([&](const CourseView& view) {
        if (!store_judgement(*view.database, id, judgement, problem)) return;
        row = attempt_row(*view.database, id);
        if (number_in(checked_value(row), "is_regrade") != 0) return;
        const Id hand_in = number_in(checked_value(row), "hand_in");
        for (const std::size_t student : authors_of(view, hand_in))
            log_grades(view, student, "the server", fmt::format("hand-in {}", hand_in));
    });
    if (!row) return;
    const Id hand_in = number_in(*row, "hand_in");
    if (judgement.has_judge_error())
        log::warning(fmt::format("hand-in {} of {} has a judge error: {}", hand_in, service.part.id,
                                 printable_line(first_lines(judgement.message, 1))));
    if (number_in(*row, "is_regrade") == 0) notify_authors(service, hand_in);
    look_for_failing_input(service, id, *row, task, judgement);
}

/// While the disk is full, this waits and tries again. Throws Cancelled.
void finish_attempt(CourseService& service, Id id, const jobs::JudgingTask& task,
                    const problem::Judgement& judgement, const std::stop_token& stop) {
    for (;;) {
        try {
            return record_result(service, id, task, judgement);
        } catch (const contest::StoreError&) {
            if (!sleep_unless_stopped(between_tries_to_store_a_result, stop)) throw Cancelled{};
        }
    }
}

}  // namespace

void enqueue_attempts(CourseService& service, const std::vector<Id>& attempts) {
    const CourseView view = service.read();
    for (const Id id : attempts) {
        const std::optional<Database::Row> row = attempt_row(*view.database, id);
        if (!row) continue;
        // The job's id has the time, because after a backup is restored another attempt may get the same
        // number.
        service.queue.add(
            {fmt::format("attempt-{}-{}", id, number_in(*row, "time")),
             fmt::format("hand-in {}", number_in(*row, "hand_in")),
             number_in(*row, "is_regrade") != 0 ? jobs::Priority::rejudge : jobs::Priority::hand_in,
             text_in(*row, "sender"), text_in(*row, "language"),
             [&service, id] { return judging_task(service, id); },
             [&service, id](const jobs::JudgingTask& task, const problem::Judgement& judgement,
                            const std::stop_token& stop) {
                 finish_attempt(service, id, task, judgement, stop);
             }});
    }
}

void enqueue_unfinished_attempts(CourseService& service) {
    std::vector<Id> ids;
    service.change([&](const CourseView& view) {
        view.database->run(
            "UPDATE attempts SET status = 'waiting' WHERE status IN ('waiting', 'judge_error') RETURNING id",
            {}, [&](const Database::Row& row) { ids.push_back(number_in(row, "id")); });
    });
    std::ranges::sort(ids);
    enqueue_attempts(service, ids);
}

std::vector<std::size_t> authors_of(const CourseView& view, Id hand_in) {
    std::vector<std::size_t> students;
    view.database->run("SELECT student FROM authors WHERE hand_in = ?", {hand_in},
                       [&](const Database::Row& row) {
                           if (const auto found = view->by_account.find(text_in(row, "student"));
                               found != view->by_account.end())
                               students.push_back(found->second);
                       });
    return students;
}

}  // namespace grader::site
