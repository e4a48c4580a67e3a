#include "site/courses/handing_in.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <set>

#include "base/digest.hpp"
#include "base/display.hpp"
#include "base/json.hpp"
#include "base/unicode.hpp"
#include "contest/actions/actor.hpp"
#include "contest/actions/errors.hpp"
#include "course/term/opening.hpp"
#include "problem/package/wanted_files.hpp"
#include "runner/language/guess.hpp"
#include "site/courses/grading_jobs.hpp"

namespace grader::site {
namespace {

File editors_file(const contest::ContestLanguages& languages, const course::Task& task,
                  const std::string& text, std::string& language) {
    const std::optional<problem::Exercise>& exercise = task.problem.exercise;
    Words codes;
    for (const runner::Recipe* recipe : languages.offered) codes.push_back(recipe->code);
    if (language.empty())
        language = exercise && !exercise->language.empty() ? exercise->language
                                                           : runner::guess_language(text, codes).value_or("");
    const auto& recipes = languages.known.recipes();
    const auto recipe = std::ranges::find(recipes, language, &runner::Recipe::code);
    if (recipe == recipes.end())
        throw contest::RuleViolation("The language is not clear from the text. Choose it from the list.");
    const std::string name =
        (contest::is_contest_id(task.id) ? task.id : "main") + recipe->extensions.front();
    // Browsers send each line's end as CRLF.
    return {exercise ? problem::wanted_name_for(*exercise, name) : name, false,
            replace_all(text, "\r\n", "\n")};
}

/// Makes the text from the editor the hand-in's file, unless the request has files.
void take_editors_text(const CourseService& service, const ServedAssignment& served, HandInRequest& request) {
    Upload& upload = request.upload;
    const std::vector<course::Task>& tasks = served.assignment.tasks;
    const std::size_t task = upload.task_id.empty() ? 0 : served.index_of_task(upload.task_id);
    if (!upload.files.empty() || trim(request.text).empty()) return;
    if (upload.task_id.empty() && tasks.size() > 1) throw contest::RuleViolation("Choose the problem.");
    upload.files = {editors_file(service.context.root.languages, tasks[task], request.text, upload.language)};
}

void check_files(Files& files) {
    if (files.size() > max_hand_in_files)
        throw contest::RuleViolation(
            fmt::format("A hand-in may have at most {} files. Send them as one zip.", max_hand_in_files));
    std::set<std::string> names;
    Bytes size = 0;
    for (File& file : files) {
        file.name = decode_file_names({replace_all(file.name, "\\", "/")}).front();
        if (!is_safe_relative_path(file.name) || file.name.size() > NAME_MAX ||
            printable_line(file.name) != file.name)
            throw contest::RuleViolation(
                fmt::format("The file name {} cannot be used. Rename the file.", in_quotes(file.name)));
        if (!names.insert(file.name).second)
            throw contest::RuleViolation(
                fmt::format("Two files are called {}. Send each once.", in_quotes(file.name)));
        size += file.content.size();
    }
    for (const std::string& name : names) {
        if (const auto inner = names.lower_bound(name + "/");
            inner != names.end() && inner->starts_with(name + "/"))
            throw contest::RuleViolation(
                fmt::format("{} is both a file and a folder. Rename one.", in_quotes(name)));
    }
    if (size > largest_hand_in)
        throw contest::RuleViolation(
            fmt::format("A hand-in may have at most {}.", format_size(largest_hand_in)));
    if (size == 0)
        throw contest::RuleViolation(
            "There is nothing to hand in. Choose a file that is not empty, or write in the editor.");
}

void require_a_program(const std::vector<FoundProgram>& found, const Upload& upload) {
    if (std::ranges::any_of(found, [](const FoundProgram& one) { return one.program.has_value(); })) return;
    const std::string reason = !found.empty()           ? printable_line(found.front().result.reason)
                               : upload.task_id.empty() ? "there is no program in it"
                                                        : "its files are named after another problem";
    const bool is_unclear = !found.empty() && found.front().result.status == course::GradingStatus::unclear;
    throw contest::RuleViolation("Nothing was handed in: " + reason +
                                 (is_unclear ? ". Name each file after its problem." : "."));
}

Id sent_before(const CourseView& view, const HandInRequest& request, const std::string& key) {
    const json::value id = key.empty() ? json::value()
                                       : view.database->value(
                                             "SELECT id FROM authors JOIN hand_ins ON id = hand_in WHERE "
                                             "student = ? AND authors.assignment = ? AND request_key = ?",
                                             {request.account_id, request.assignment_id, key});
    return id.is_null() ? 0 : id.as_int64();
}

void ask_if_late(const LoadedCourse& course, const StudentRecord& record, std::size_t index,
                 Timestamp arrived) {
    const course::Work& work = record.works[index];
    const int days =
        course::lateness_of({arrived}, work.student.extended_deadline, *work.assignment).days.value_or(0);
    if (days == 0 || work.attempts.empty() || work.attempts.back().lateness.days == days) return;
    const int excused = std::min(days, record.late_days_for(index));
    const Rational percent = course::percent_after(days - excused, work.assignment->late_penalty);
    Words effects;
    if (excused > 0)
        effects.push_back(
            fmt::format("It can use {}.", count_of(static_cast<std::size_t>(excused), "late day")));
    if (percent > 0)
        effects.push_back(fmt::format("The whole assignment then loses {}%.", percent.to_string()));
    if (effects.empty()) return;
    effects.emplace_back(course.settings.counts == course::Counts::last
                             ? "It takes the place of your earlier hand-in."
                             : "It counts only if it still gives you more points.");
    throw contest::NeedsConfirmation(
        {fmt::format("This is {} late. Hand it in?", count_of(static_cast<std::size_t>(days), "day")),
         "Hand it in", effects},
        "late");
}

/// A stray file, such as a helper script, must not take the place of a program that was handed in earlier.
void protect_earlier_programs(const course::Work& work, const std::vector<FoundProgram>& found) {
    for (const FoundProgram& one : found) {
        if ((one.program && !one.is_left_over) ||
            std::ranges::count(work.attempts, one.task, &course::Attempt::task) == 0)
            continue;
        throw contest::RuleViolation(
            fmt::format("Nothing was handed in, so your earlier program for {0} still counts: {1}. Name each "
                        "file after its problem, or leave it out.",
                        work.assignment->tasks[one.task].id,
                        printable_line(one.program ? one.doubt : one.result.reason)));
    }
}

void check_rules(const CourseView& view, const HandInRequest& request,
                 const std::vector<FoundProgram>& found) {
    const std::size_t index = view->index_of(request.assignment_id);
    const StudentRecord record = record_of(view, view->index_of_student(request.account_id), Sight::staff);
    if (const std::optional<std::string> reason =
            why_no_hand_in(*view.course, record, index, request.arrived))
        throw contest::RuleViolation(*reason);
    if (std::ranges::count_if(record.assignments[index].attempts, &AttemptRecord::is_waiting) >=
        max_untested_programs)
        throw contest::TooOften("Many of your hand-ins are still being tested. Wait for a result.");
    protect_earlier_programs(record.works[index], found);
    if (request.asks_if_late) ask_if_late(*view.course, record, index, request.arrived);
}

Id store_upload(const CourseView& view, const ServedAssignment& served, const HandInRequest& request,
                const std::string& key) {
    Database& database = *view.database;
    const Id id = database
                      .value(
                          "INSERT INTO hand_ins (assignment, sender, time, task, language, request_key) "
                          "VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
                          {served.id, request.account_id, stored_time(request.arrived),
                           request.upload.task_id, request.upload.language, key})
                      .as_int64();
    database.run("INSERT INTO uploads VALUES (?, CAST(? AS BLOB))", {id, pack(request.upload.files)});
    for (const std::size_t author : view->group_of(view->index_of_student(request.account_id), served)) {
        if (const std::string& account_id = view->students[author].account_id; !account_id.empty())
            database.run("INSERT INTO authors VALUES (?, ?, ?)", {account_id, served.id, id});
    }
    return id;
}

}  // namespace

std::optional<std::string> why_no_hand_in(const LoadedCourse& course, const StudentRecord& record,
                                          std::size_t assignment, Timestamp moment) {
    const course::Assignment& rules = *record.works[assignment].assignment;
    if (!course::has_opened(rules, moment)) return "The assignment is not open yet.";
    if (const std::optional<Timestamp> end = record.closing_time(assignment); end && *end < moment)
        return fmt::format("The assignment closed at {}.", format_timestamp(*end, rules.time_zone));
    const std::vector<Timestamp>& times = record.assignments[assignment].times;
    if (rules.max_attempts && std::ssize(times) >= *rules.max_attempts)
        return fmt::format("You have used all {} for this assignment.", count_of(times.size(), "attempt"));
    const std::int64_t most = course.settings.submissions_per_day;
    if (std::ssize(times) < most) return std::nullopt;
    const Timestamp next = *(times.end() - most) + std::chrono::days(1);
    if (next <= moment) return std::nullopt;
    return fmt::format("You have used all {} for 24 hours. The next is at {}.",
                       count_of(static_cast<std::size_t>(most), "attempt"),
                       format_timestamp(std::chrono::ceil<std::chrono::seconds>(next), rules.time_zone));
}

Id hand_in(CourseService& service, HandInRequest request) {
    Upload& upload = request.upload;
    for (;;) {
        const std::shared_ptr<const LoadedCourse> course = service.course();
        const std::shared_ptr<const ServedAssignment> served =
            course->assignments[course->index_of(request.assignment_id)];
        if (!course::has_opened(served->assignment, request.arrived))
            throw contest::NotFound("There is no such assignment.");
        take_editors_text(service, *served, request);
        check_files(upload.files);
        const std::string key =
            request.nonce.empty() ? ""
                                  : Digest::of_parts(request.nonce, upload.task_id, pack(upload.files)).hex();

        // Finding the programs may unpack archives, so it is done before the course is locked.
        const auto adjusted = served->adjusted.find(course->index_of_student(request.account_id));
        const course::Student student =
            adjusted != served->adjusted.end() ? adjusted->second : course::Student();
        const std::vector<FoundProgram> found = find_programs(service, *served, student, upload);
        require_a_program(found, upload);

        Id id = 0;
        std::vector<Id> waiting;
        service.change([&](const CourseView& view) {
            id = sent_before(view, request, key);
            // If the files were read again meanwhile, the programs are found anew.
            if (id != 0 || view->find(served->id) != served.get()) return;
            check_rules(view, request, found);
            id = store_upload(view, *served, request, key);
            waiting = add_attempts(*view.database, id, *served, found, false);
            if (view.database->value("SELECT regrade FROM assignments WHERE id = ?",
                                     {json::string(served->id)}) == "")
                return;
            const ServedAssignment& newest = served->offered ? *served->offered : *served;
            for (const Id attempt : add_attempts(*view.database, id, newest,
                                                 find_programs(service, newest, student, upload), true))
                waiting.push_back(attempt);
        });
        if (id == 0) continue;
        enqueue_attempts(service, waiting);
        return id;
    }
}

Upload upload_of(Database& database, Id hand_in) {
    const std::vector<Database::Row> rows = rows_of(
        database, "SELECT task, language, bundle FROM hand_ins JOIN uploads ON hand_in = id WHERE id = ?",
        {hand_in});
    if (rows.empty()) throw contest::NotFound("There is no such hand-in.");
    return {unpack(rows.front().at("bundle").as_string()), text_in(rows.front(), "task"),
            text_in(rows.front(), "language")};
}

}  // namespace grader::site
