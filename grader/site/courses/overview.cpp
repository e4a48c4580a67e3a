#include "site/courses/overview.hpp"

#include <algorithm>
#include <set>

#include "course/documents.hpp"
#include "site/courses/attempts.hpp"

namespace grader::site {
namespace {

/// Visits the latest attempt of each of the course's students at a task.
void for_each_latest_attempt(const CourseView& view, const ServedAssignment& served, std::size_t task,
                             const std::function<void(std::size_t, const Database::Row&)>& visit) {
    // Beside max(), SQLite takes the other columns from the row that has the maximum.
    view.database->run(
        "SELECT student, count(*) AS tries, max(hand_in) AS latest, id, status, failure FROM attempts JOIN "
        "authors USING (hand_in) "
        "WHERE attempts.assignment = ? AND task = ? AND NOT is_regrade GROUP BY student",
        {served.id, served.assignment.tasks[task].id}, [&](const Database::Row& row) {
            if (const auto found = view->by_account.find(text_in(row, "student"));
                found != view->by_account.end())
                visit(found->second, row);
        });
}

std::vector<course::Document> latest_documents(const CourseView& view, const ServedAssignment& served,
                                               std::size_t task, const course::FileKinds& kinds) {
    std::vector<course::Document> documents;
    std::set<Id> taken;
    for_each_latest_attempt(view, served, task, [&](std::size_t student, const Database::Row& row) {
        // A group's program is compared once.
        if (!taken.insert(number_in(row, "id")).second) return;
        course::TaskResult result;
        add_details(*view.database, number_in(row, "id"), result);
        std::vector<course::HandedFile> files;
        for (File& file : own_sources(result))
            files.push_back({file.name, kinds.of(file.name), std::move(file.content)});
        course::HandedFiles all;
        for (const course::HandedFile& file : files) all.push_back(&file);
        const course::Student& author = view->students[student].student;
        if (Files sources = course::sources_to_compare(all); !sources.empty())
            documents.push_back({author.id, author.name, std::move(sources)});
    });
    return documents;
}

}  // namespace

TaskOverview overview_of(const CourseView& view, const ServedAssignment& served, std::size_t task) {
    TaskOverview overview;
    std::vector<std::optional<course::FailureSigns>> signs;
    std::vector<std::pair<std::size_t, Id>> failing;
    for_each_latest_attempt(view, served, task, [&](std::size_t student, const Database::Row& row) {
        ++overview.tried;
        const std::string status = text_in(row, "status");
        std::optional<course::FailureSigns> failure = failure_in(row);
        if (status == "waiting") {
            ++overview.waiting;
        } else if (status != "judged") {
            overview.undecided.push_back(student);
        } else if (!failure) {
            ++overview.passing;
        } else {
            if (number_in(row, "tries") >= tries_until_stuck)
                overview.stuck.push_back({student, number_in(row, "tries"), failure->output_cause});
            signs.push_back(std::move(failure));
            failing.emplace_back(student, number_in(row, "latest"));
        }
    });
    std::ranges::sort(overview.stuck, {},
                      [](const StuckStudent& one) { return std::pair(-one.tries, one.student); });
    for (const course::FailureGroup& group : course::failure_groups(signs)) {
        AlikeFailure alike{group.cause};
        for (const std::size_t index : group.students) {
            alike.students.push_back(failing[index].first);
            alike.hand_ins.push_back(failing[index].second);
        }
        // The members of one group fail alike only because they share a program.
        if (std::ranges::count(alike.hand_ins, alike.hand_ins.front()) < std::ssize(alike.hand_ins))
            overview.alike.push_back(std::move(alike));
    }
    return overview;
}

std::vector<course::SimilarityReport> similar_programs(CourseService& service,
                                                       const std::string& assignment_id,
                                                       const std::stop_token& stop) {
    const std::shared_ptr<const LoadedCourse> course = service.course();
    const ServedAssignment& served = *course->assignments[course->index_of(assignment_id)];
    const std::vector<course::Task>& tasks = served.assignment.tasks;
    const course::FileKinds kinds(service.context.root.judge_context.languages.recipes(), "");
    std::vector<course::SimilarityReport> reports;
    reports.reserve(tasks.size());
    for (std::size_t task = 0; task < tasks.size(); ++task)
        reports.push_back({tasks[task].id, latest_documents(service.read(), served, task, kinds), {}});
    for (const fs::path& path : served.assignment.earlier) {
        std::vector<std::vector<course::Document>> year = course::earlier_documents(path, tasks, kinds);
        for (std::size_t task = 0; task < tasks.size(); ++task)
            std::ranges::move(year[task], std::back_inserter(reports[task].documents));
    }
    for (std::size_t task = 0; task < tasks.size(); ++task)
        reports[task].pairs =
            course::find_similar(reports[task].documents, {.base = tasks[task].starter}, stop);
    return reports;
}

}  // namespace grader::site
