#include "site/courses/attempts.hpp"

#include <algorithm>

#include "base/checked_value.hpp"
#include "base/json.hpp"
#include "base/stored_form.hpp"
#include "base/temporary_folder.hpp"
#include "course/downloads/hand_ins.hpp"
#include "course/downloads/unpacking.hpp"
#include "course/grading.hpp"
#include "course/selection/file_selection.hpp"

namespace grader::site {
namespace {

using course::GradingStatus;

json::array stored_words(const Words& words) {
    json::array list(words.begin(), words.end());
    return list;
}

Words words_in(const json::value& list) {
    Words words;
    for (const json::value& word : list.as_array()) words.emplace_back(word.as_string());
    return words;
}

FoundProgram found_program(std::size_t task, const course::Choice& choice) {
    FoundProgram found{task, {choice.status, choice.reason, choice.remarks}, choice.doubt};
    if (!choice.program) return found;
    for (const course::HandedFile* file : choice.program->files) found.result.files.push_back(file->name);
    found.program = choice.program->submission;
    found.is_left_over = choice.is_left_over;
    return found;
}

/// Chooses the program for the task that the student named, whatever its file is called. A file that is named
/// after another task is not taken, since it was probably sent from the wrong page.
course::Choice choice_for_named_task(const std::vector<course::HandedFile>& files,
                                     const std::vector<course::Choice>& all, course::Task task,
                                     std::size_t index, const std::string& named,
                                     const course::FileKinds& kinds) {
    const auto is_sure = [](const course::Choice& choice) { return choice.program && choice.doubt.empty(); };
    if (is_sure(all[index]) ||
        (all[index].status == GradingStatus::nothing_handed_in && std::ranges::any_of(all, is_sure)))
        return all[index];
    task.patterns.clear();
    return course::choose_programs(files, {std::move(task)}, {named}, kinds, course::Platform::none).front();
}

std::string language_for_workers(const problem::Problem& problem, const runner::Submission& program,
                                 const runner::Languages& languages) {
    try {
        return judge::language_of(problem, program, languages);
    } catch (const InputError&) {
        // Judging a program without a language only says why it has none.
        return "";
    }
}

}  // namespace

std::vector<FoundProgram> find_programs(const CourseService& service, const ServedAssignment& served,
                                        const course::Student& student, const Upload& upload) {
    const runner::Languages& languages = service.context.root.judge_context.languages;
    const course::FileKinds kinds(languages.recipes(), upload.language);
    const TemporaryFolder folder(service.part.state_folder);
    for (const File& file : upload.files)
        write_file_atomically(folder.path() / file.name, file.content, 0600);
    Diagnostics unheard;
    const course::HandIns hand_ins =
        course::find_hand_ins(folder.path(), kinds, {course::Layout::gradescope}, unheard);
    const std::vector<course::HandedFile> files = course::unpack_hand_in(hand_ins.all.front(), kinds);

    const std::vector<course::Task>& tasks = served.assignment.tasks;
    const Words named = course::files_named_by_overrides(student, served.assignment);
    const std::vector<course::Choice> choices =
        course::choose_programs(files, tasks, named, kinds, course::Platform::none);
    const bool names_a_task = std::ranges::count(tasks, upload.task_id, &course::Task::id) > 0;
    std::vector<FoundProgram> all;
    for (std::size_t task = 0; task < tasks.size(); ++task) {
        if (names_a_task && tasks[task].id != upload.task_id) continue;
        FoundProgram found = found_program(
            task, names_a_task ? choice_for_named_task(files, choices, tasks[task], task, named[task], kinds)
                               : choices[task]);
        if (found.program)
            found.program->language = language_for_workers(tasks[task].problem, *found.program, languages);
        if (found.result.status != GradingStatus::nothing_handed_in) all.push_back(std::move(found));
    }
    return all;
}

std::vector<Id> add_attempts(Database& database, Id hand_in, const ServedAssignment& served,
                             const std::vector<FoundProgram>& found, bool is_regrade) {
    std::vector<Id> waiting;
    for (const auto& [task, result, doubt, program, is_left_over] : found) {
        const Id id = database
                          .value(
                              "INSERT INTO attempts (hand_in, assignment, task, is_regrade, problem, "
                              "language, status, doubt) "
                              "VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                              {hand_in, served.id, served.assignment.tasks[task].id, is_regrade,
                               served.tasks[task].in_use, program ? program->language : "",
                               program ? "waiting" : to_string(result.status), doubt})
                          .as_int64();
        const json::object choice = {{"reason", result.reason},
                                     {"remarks", stored_words(result.remarks)},
                                     {"files", stored_words(result.files)}};
        database.run("INSERT INTO attempt_details (attempt, choice, program) VALUES (?, ?, ?)",
                     {id, choice, program ? stored_form(*program) : json::value()});
        if (program) waiting.push_back(id);
    }
    return waiting;
}

bool store_judgement(Database& database, Id attempt, const problem::Judgement& judgement,
                     const problem::Problem& problem) {
    const bool has_result = !judgement.has_judge_error();
    std::string passed(problem.tests.size(), '-');
    Words scores(problem.is_scored ? problem.tests.size() : 0, "0");
    for (const problem::TestResult& test :
         has_result ? judgement.tests : std::vector<problem::TestResult>()) {
        passed.at(test.index) = test.verdict == problem::Verdict::AC ? '1' : '0';
        if (problem.is_scored) scores.at(test.index) = test.score.value_or(0).exact_text();
    }
    json::value failure;
    if (const std::optional<course::FailureSigns> signs =
            has_result ? course::failure_signs(judgement) : std::nullopt)
        failure = stored_words({signs->verdicts, signs->output_cause, signs->fault_cause, signs->fault_kind});
    if (database
            .value("UPDATE attempts SET status = ?, passed = ?, score = ?, test_scores = ?, failure = ? "
                   "WHERE id = ? AND status = 'waiting' RETURNING id",
                   {has_result ? "judged" : "judge_error", passed, stored_points(judgement.score),
                    join(scores, " "), failure, attempt})
            .is_null())
        return false;
    database.run("UPDATE attempt_details SET judgement = ? WHERE attempt = ?",
                 {stored_form(judgement), attempt});
    return true;
}

course::TaskResult brief_result(const Database::Row& row, const std::string& problem_id) {
    const std::string status = text_in(row, "status");
    for (const GradingStatus without_program :
         {GradingStatus::no_source, GradingStatus::unreadable, GradingStatus::unclear}) {
        if (status == to_string(without_program)) return {without_program};
    }
    if (status != "judged" || text_in(row, "problem") != problem_id) return {GradingStatus::judge_error};
    problem::Judgement judgement{.verdict = problem::Verdict::AC, .score = points_in(row, "score")};
    const std::string passed = text_in(row, "passed");
    const Words scores = split_words(text_in(row, "test_scores"));
    for (std::size_t index = 0; index < passed.size(); ++index) {
        if (passed[index] == '-') continue;
        problem::TestResult& test = judgement.tests.emplace_back();
        test.index = index;
        test.verdict = passed[index] == '1' ? problem::Verdict::AC : problem::Verdict::WA;
        if (!scores.empty()) test.score = Rational::from_exact_text(scores.at(index));
    }
    return {.judgement = std::move(judgement)};
}

void add_details(Database& database, Id attempt, course::TaskResult& result) {
    const Database::Row row =
        rows_of(database, "SELECT * FROM attempt_details WHERE attempt = ?", {attempt}).at(0);
    const json::value& choice = row.at("choice");
    result.reason = choice.at("reason").as_string();
    result.remarks = words_in(choice.at("remarks"));
    result.files = words_in(choice.at("files"));
    if (!row.at("program").is_null())
        result.sources = from_stored_form<runner::Submission>(row.at("program")).files;
    if (row.at("judgement").is_null()) return;
    auto judgement = from_stored_form<problem::Judgement>(row.at("judgement"));
    if (result.judgement || judgement.has_judge_error()) result.judgement = std::move(judgement);
    if (!row.at("failing_input").is_null())
        result.failing_input = from_stored_form<problem::Judgement>(row.at("failing_input")).tests.at(0);
}

Files own_sources(const course::TaskResult& result) {
    Files files = result.sources;
    // A notebook is judged under another extension, so the names are compared without theirs.
    std::erase_if(files, [&](const File& file) {
        return std::ranges::none_of(result.files, [&](const std::string& name) {
            return fs::path(name).stem() == fs::path(file.name).stem();
        });
    });
    return files.empty() ? result.sources : files;
}

std::optional<course::FailureSigns> failure_in(const Database::Row& row) {
    if (row.at("failure").is_null()) return std::nullopt;
    const Words words = words_in(row.at("failure"));
    return course::FailureSigns{words.at(0), words.at(1), words.at(2), words.at(3)};
}

}  // namespace grader::site
