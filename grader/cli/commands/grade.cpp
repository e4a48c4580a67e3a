#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/display.hpp"
#include "base/text.hpp"
#include "cli/class_setup.hpp"
#include "cli/commands/commands.hpp"
#include "cli/language_checks.hpp"
#include "cli/output.hpp"
#include "cli/output_file.hpp"
#include "cli/progress.hpp"
#include "cli/queue_setup.hpp"
#include "course/course.hpp"
#include "course/gradescope/gradescope.hpp"
#include "course/marks/marks.hpp"
#include "course/term/course_settings.hpp"
#include "jobs/local_workers.hpp"
#include "jobs/nats/coordinator.hpp"

namespace grader::cli {
namespace {

struct GradeOptions : OutputOptions {
    std::string path;
    std::string output;
    bool strict = false;
    ClassOptions students;
    AssignmentOptions assignment;
    QueueOptions queue;
    RuntimeOptions runtime;
};

/// Workers answer a new coordinator at once, so a short wait is enough. A slower worker is noticed when it
/// sends its next periodic report.
constexpr std::chrono::milliseconds time_for_workers_to_report(50);

/// Returns one error for each cause, however many students it hits.
std::vector<Diagnostic> faults_of_the_machine(const std::vector<course::Student>& students,
                                              const std::vector<course::StudentResult>& results) {
    std::map<std::string, std::pair<std::string, Words>> by_cause;
    for (std::size_t index = 0; index < results.size(); ++index) {
        for (const course::TaskResult& task : results[index].tasks) {
            if (!results[index].awaits_the_grader() || !task.awaits_the_grader()) continue;
            auto& [reason, ids] = by_cause[first_lines(task.reason, 1)];
            reason = task.reason;
            if (ids.empty() || ids.back() != students[index].id) ids.push_back(students[index].id);
        }
    }
    std::vector<Diagnostic> errors;
    errors.reserve(by_cause.size());
    for (const auto& [cause, hit] : by_cause) {
        errors.push_back({Severity::error, "", 0,
                          fmt::format("NOT GRADED: {} ({})\n{}", count_of(hit.second.size(), "student"),
                                      abridged(join(hit.second, ", "), 200), hit.first),
                          "their grades are left empty until you mend this and grade again"});
    }
    return errors;
}

class GradeCommand {
public:
    explicit GradeCommand(const GradeOptions& options)
        : options_(options),
          assignment_(course::load_assignment(options.path)),
          runtime_(options.runtime),
          broker_(broker_for(options.queue, "coordinator", runtime_.host())),
          kinds_(runtime_.context().languages.recipes(), options.assignment.language) {}

    Status run() {
        read_class();
        if (hand_ins_.layout == course::Layout::gradescope) return grade_for_gradescope();
        const Files base = starter_code(options_.students);
        std::vector<std::vector<course::Document>> earlier =
            documents_of_earlier_years(options_.students, assignment_.earlier, assignment_.tasks, kinds_);
        load_problems();
        course::GradingFolder folder(options_.output);
        runtime_.host().hide(options_.output);
        course::GradedClass graded;
        {
            ProgressBar progress;
            with_batch([&](jobs::Batch& batch) {
                graded = course::grade_class(group(), folder, batch, progress, runtime_.stop(), findings_);
            });
            progress.working_on("comparing the programs");
            find_pairs(graded.similarity, assignment_.tasks, std::move(earlier), base,
                       runtime_.context().executor.jobs(), runtime_.stop());
        }
        write_reports(graded, folder);
        if (std::ranges::any_of(graded.results, &course::StudentResult::awaits_the_grader))
            return Status::grader_failed;
        const bool all_have_scores = std::ranges::all_of(
            graded.results, [](const course::StudentResult& result) { return result.total.has_value(); });
        return options_.strict && !all_have_scores ? Status::found_something : Status::done;
    }

private:
    course::ClassToGrade group() const {
        return {assignment_,
                students_,
                kinds_,
                hand_ins_.layout,
                roster_ ? &*roster_ : nullptr,
                options_.assignment.problem.rerun,
                finders_};
    }

    void load_problems() {
        AssignmentOptions wanted = options_.assignment;
        wanted.may_be_autograder = layout_called(options_.students.layout) == course::Layout::gradescope;
        prepare_tasks(assignment_, wanted, runtime_, findings_,
                      [&](const problem::Package& package, const course::Task& task) {
                          if (task.gives_failing_input)
                              finders_[task.id] = std::make_shared<course::FailingInputFinder>(
                                  package, task, runtime_.context(), runtime_.stop());
                      });
    }

    /// Calls `work` with a batch that is judged by this machine, or by the workers of --queue.
    void with_batch(const std::function<void(jobs::Batch&)>& work) {
        const judge::JudgeContext& context = runtime_.context();
        jobs::JobQueue queue;
        jobs::ProblemStore store =
            broker_ ? jobs::ProblemStore(runtime_.problem_store_folder()) : jobs::ProblemStore();
        std::unique_ptr<jobs::WorkerPool> pool;
        if (broker_) {
            pool = std::make_unique<jobs::nats::Coordinator>(
                *broker_, queue, store, context.languages,
                jobs::nats::CoordinatorOptions{"", options_.queue.deadline()});
            sleep_unless_stopped(time_for_workers_to_report, runtime_.stop());
        } else {
            // A language that does not work here is accepted too, so that the judgement of a submission in it
            // says how to install the language.
            pool =
                std::make_unique<jobs::LocalWorkers>(queue, store, context, all_recipes(context.languages));
        }
        jobs::Batch batch(queue, *pool, context, runtime_.stop());
        work(batch);
        for (const std::string& warning : batch.warnings()) findings_.warning("", 0, warning);
    }

    void read_class() {
        const fs::path path = options_.students.hand_ins;
        std::error_code error;
        if (options_.output.empty() || fs::equivalent(path, options_.output, error))
            throw InputError("--output", "must be a folder of its own", "name a new one");
        course::HandInOptions wanted{layout_called(options_.students.layout),
                                     {},
                                     {options_.output, options_.students.roster, options_.path}};
        for (const course::Task& task : assignment_.tasks) {
            wanted.problem_ids.push_back(task.id);
            wanted.leave_out.push_back(task.package);
            if (is_within(fs::weakly_canonical(fs::absolute(options_.output)),
                          fs::weakly_canonical(fs::absolute(task.package))))
                throw InputError("--output",
                                 "lies within the problem, where its files would be taken for tests",
                                 "name a folder beside it");
        }
        wanted.leave_out.insert(wanted.leave_out.end(), options_.students.base.begin(),
                                options_.students.base.end());
        wanted.leave_out.insert(wanted.leave_out.end(), options_.students.earlier.begin(),
                                options_.students.earlier.end());
        wanted.leave_out.insert(wanted.leave_out.end(), assignment_.earlier.begin(),
                                assignment_.earlier.end());
        if (!options_.students.roster.empty())
            wanted.is_on_roster =
                roster_test(roster_.emplace(course::read_roster(options_.students.roster, findings_)));
        wanted.roster = group().roster;
        hand_ins_ = course::find_hand_ins(path, kinds_, wanted, findings_);
        const bool is_whole_class = hand_ins_.layout != course::Layout::gradescope;
        if (!is_whole_class) {
            roster_ = course::gradescope_roster(path);
            hand_ins_.all.front().claim = {roster_->people.front().id, roster_->people.front().id};
        }
        if (hand_ins_.all.empty() && !roster_)
            throw InputError(path, "holds no hand-ins",
                             "give the platform's zip, or a folder with a file or a folder for each student");
        students_ =
            course::list_students(std::move(hand_ins_.all), group().roster, findings_, wanted.problem_ids);
        if (is_whole_class) {
            course::apply_marks(students_, course::read_marks(assignment_, findings_), assignment_,
                                group().roster, findings_);
        } else {
            // Gradescope adds the points of its own manual grading.
            assignment_.rubric.clear();
        }
        course::apply_assignment(students_, assignment_, group().roster, is_whole_class, findings_);
        findings_.throw_if_errors();
        wanted.leave_out.insert(wanted.leave_out.end(),
                                {path, hand_ins_.spool ? hand_ins_.spool->path() : path});
        for (const fs::path& secret : wanted.leave_out) runtime_.host().hide(secret);
    }

    /// Late days depend on a student's other assignments, which one `grade` command does not see.
    void warn_of_late_days(const course::GradedClass& graded) {
        if (assignment_.marks_file.empty()) return;
        const Yaml days =
            course::settings_of_course_around(assignment_.marks_file.parent_path())["late_days"];
        if (days && days.text() != "0" &&
            std::ranges::any_of(graded.results, [](const course::StudentResult& result) {
                return result.lateness.days != 0;
            }))
            findings_.add(days.diagnostic(Severity::warning, "these totals have no late days spent on them",
                                          "\"grader gradebook\" spends them, so import its grades"));
    }

    void write_reports(const course::GradedClass& graded, course::GradingFolder& folder) {
        const course::ClassToGrade whole = group();
        const course::ClassReport report{whole, graded, runtime_.sandbox()};
        Files sheets = course::platform_imports(report, options_.output, findings_);
        sheets.insert(sheets.begin(), {"grades.csv", false, course::grades_csv(report)});
        if (!assignment_.marks_file.empty())
            sheets.push_back(
                {course::blank_marks_name, false, course::blank_marks_csv(students_, assignment_)});
        warn_of_late_days(graded);
        Words names;
        for (const File& sheet : sheets) folder.write(names.emplace_back(sheet.name), sheet.content);
        folder.write("index.html", course::class_page(report, findings_.all()));
        folder.write("similarity.html", course::render_similarity_page(assignment_.name, graded.similarity));
        const std::vector<Diagnostic> faults = faults_of_the_machine(students_, graded.results);
        std::vector<Diagnostic> diagnostics = findings_.all();
        diagnostics.insert(diagnostics.end(), faults.begin(), faults.end());
        const std::string results = course::results_json(report, diagnostics);
        folder.write("results.json", results);
        folder.finish(findings_);

        const Style style = output_style();
        print_diagnostics(findings_.all());
        if (options_.json) {
            print(results);
        } else {
            print(course::class_summary(report, options_.verbose, style));
            if (!options_.quiet)
                print(fmt::format("{} has {}, index.html and feedback/\n",
                                  style.line(options_.output, Tone::strong), join(names, ", ")));
        }
        print_diagnostics(faults);
    }

    Status grade_for_gradescope() {
        const fs::path path = fs::path(options_.output) / "results.json";
        check_output_file(path);
        fs::remove(path);
        load_problems();
        course::StudentResult result;
        with_batch([&](jobs::Batch& batch) { result = course::grade_lone_student(group(), batch); });
        print_diagnostics(findings_.all());
        print_diagnostics(faults_of_the_machine(students_, {result}));
        if (result.awaits_the_grader()) return Status::grader_failed;
        const std::string results = course::gradescope_results(
            course::view_for(students_.front(), result, assignment_, course::release_by_gradescope));
        write_output_file(path, results);
        if (options_.json) print(results);
        return Status::done;
    }

    const GradeOptions& options_;
    course::Assignment assignment_;
    Runtime runtime_;
    std::unique_ptr<jobs::nats::Broker> broker_;
    course::FileKinds kinds_;
    Diagnostics findings_;
    std::optional<course::Roster> roster_;
    course::HandIns hand_ins_;
    std::vector<course::Student> students_;
    course::FailingInputFinders finders_;
};

Status grade_command(const GradeOptions& options) {
    return GradeCommand(options).run();
}

}  // namespace

void declare_grade(const Subcommand& program) {
    const auto [command, options] = program.add(
        "grade", "Grade a class: a table of grades, a report, and feedback for each student", grade_command);
    command.one("PROBLEM|ASSIGNMENT", options.path,
                "A problem in any format, or an assignment.yaml or its folder");
    command.value("--output", "DIR", options.output, "The folder to write").required();
    add_class_arguments(command, options.students);
    command.flag("--rerun", options.assignment.problem.rerun,
                 "Reuse builds, but no timed run and no earlier judgement");
    command.flag("--strict", options.strict, "Exit with 1 if someone has no score");
    command.flag("--all-tests", options.assignment.problem.all_tests,
                 "Changes nothing: grade always runs all tests");
    add_feedback_flags(command, options.assignment);
    add_checking_flags(command, options.assignment.problem);
    add_coordinator_flags(command, options.queue);
    add_runtime_flags(command, options.runtime);
}

}  // namespace grader::cli
