#include "course/grading.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "course/documents.hpp"
#include "course/downloads/canvas.hpp"
#include "course/feedback/feedback.hpp"
#include "course/marks/marks.hpp"
#include "course/prompt_advice.hpp"
#include "judge/fingerprint.hpp"

namespace grader::course {
namespace {

constexpr unsigned max_tests_of_one_student = 4;

void keep_summaries_only(problem::Judgement& judgement) {
    constexpr std::size_t longest_summary = 200;
    for (problem::TestResult& test : judgement.tests) {
        const bool is_worth_reading = test.verdict != problem::Verdict::AC;
        test = {test.index,
                std::move(test.name),
                test.verdict,
                test.cpu,
                test.wall,
                test.memory,
                false,
                test.measurements,
                is_worth_reading ? abridged(first_lines(test.message, 1), longest_summary) : "",
                {},
                test.score};
    }
}

class StudentGrader {
public:
    StudentGrader(const ClassToGrade& group, GradingFolder* folder, jobs::Batch& batch)
        : group_(group), assignment_(group.assignment), folder_(folder), batch_(batch) {
        for (const Task& task : assignment_.tasks) {
            const judge::Policy& policy = policies_.emplace_back(policy_for(task, group.rerun));
            fingerprints_.push_back(Digest::of_parts(batch.add_problem(task.problem), policy.shown_tests));
        }
    }

    /// Grades one student. For each task, the files for the similarity check are appended to `sources`.
    StudentResult grade(const Student& student, std::vector<Files>& sources) const {
        const HandIn& hand_in =
            (student.hands_in_with ? group_.students[*student.hands_in_with] : student).hand_in;
        const Platform platform = hand_in.claim.platform;
        const std::vector<HandedFile> files = unpack_hand_in(hand_in, group_.kinds);
        const std::vector<Choice> choices = choices_in(files, student);
        StudentResult result;
        std::vector<const UploadedFile*> counted;
        for (std::size_t task = 0; task < choices.size(); ++task) {
            const std::optional<AssembledProgram>& program = choices[task].program;
            result.tasks.push_back(grade_task(task, choices[task]));
            sources.push_back(program ? sources_to_compare(program->files)
                                      : sources_for_task(files, assignment_.tasks, task, platform));
            // Only the program's own files count for lateness, so a later README does not make the program
            // late.
            for (const HandedFile* file : choices[task].used) counted.push_back(file->upload);
            for (const HandedFile* file : program ? program->files : HandedFiles()) {
                if (file->kind == FileKind::source) counted.push_back(file->upload);
            }
        }
        for (const HandedFile& file : std::span(files).first(counted.empty() ? files.size() : 0))
            counted.push_back(file.upload);
        result.time = time_of_hand_in(student, hand_in, counted, assignment_);
        // A group's sources enter the similarity check only once, under its first member.
        if (&hand_in != &student.hand_in) sources.assign(sources.size(), {});
        if (!counted.empty())
            result.lateness = lateness_of(result.time, student.extended_deadline, assignment_);
        add_up(result, student, assignment_);
        return result;
    }

private:
    std::vector<Choice> choices_in(const std::vector<HandedFile>& files, const Student& student) const {
        try {
            const Words named = files_named_by_overrides(student, assignment_);
            std::vector<Choice> choices = choose_programs(files, assignment_.tasks, named, group_.kinds,
                                                          student.hand_in.claim.platform);
            for (std::size_t task = 0; student.hand_in.may_have_more && task < choices.size(); ++task) {
                if (named[task].empty()) choices[task].doubt = "another hand-in may be from this student too";
                if (choices[task].status == GradingStatus::nothing_handed_in)
                    choices[task] = {GradingStatus::unclear,
                                     "a hand-in under another name may be from this student"};
            }
            return choices;
        } catch (const std::exception& fault) {
            return {assignment_.tasks.size(),
                    {GradingStatus::judge_error, std::string("judge error: ") + fault.what()}};
        }
    }

    problem::Judgement judge_once(std::size_t task, const runner::Submission& submission) const {
        const problem::Problem& problem = assignment_.tasks[task].problem;
        const std::optional<Digest> own = batch_.fingerprint(problem, submission);
        const Digest key = Digest::of_parts(fingerprints_[task], own);
        const bool keeps_records = folder_ != nullptr && own;
        if (keeps_records && !group_.rerun) {
            if (std::optional<problem::Judgement> known = folder_->recall(key)) return std::move(*known);
        }
        problem::Judgement judgement = batch_.judge(problem, submission, policies_[task]);
        if (keeps_records && judge::is_worth_keeping(judgement) &&
            std::ranges::none_of(judgement.tests, &problem::TestResult::was_under_load))
            folder_->remember(key, judgement);
        return judgement;
    }

    std::optional<problem::TestResult> failing_input_for(std::size_t task,
                                                         const runner::Submission& submission,
                                                         const problem::Judgement& judgement) const {
        const auto finder = group_.finders.find(assignment_.tasks[task].id);
        if (finder == group_.finders.end() || folder_ == nullptr) return std::nullopt;
        const Digest key = Digest::of_parts(fingerprints_[task],
                                            batch_.fingerprint(assignment_.tasks[task].problem, submission));
        return finder->second->find(submission, judgement, key, *folder_, group_.rerun);
    }

    TaskResult grade_task(std::size_t task, const Choice& choice) const {
        TaskResult result{choice.status, choice.reason, choice.remarks};
        if (!choice.program) return result;
        result.judgement = judge_once(task, choice.program->submission);
        for (const HandedFile* file : choice.program->files) result.files.push_back(file->name);
        if (result.judgement->verdict != problem::Verdict::AC)
            result.sources = choice.program->submission.files;
        score_task(result, assignment_.tasks[task], choice.doubt);
        if (!result.points) return result;
        result.loses_by_prompts = loses_by_prompts(checked_value(result.judgement));
        result.failing_input =
            failing_input_for(task, choice.program->submission, checked_value(result.judgement));
        return result;
    }

    const ClassToGrade& group_;
    const Assignment& assignment_;
    GradingFolder* folder_;
    jobs::Batch& batch_;
    std::vector<judge::Policy> policies_;
    std::vector<Digest> fingerprints_;
};

/// Returns whether this student holds a hand-in that is, or may be, a group's on Canvas or Moodle. Canvas
/// gives a group's hand-in the group's name and one member's id.
bool holds_group_hand_in(const ClassToGrade& group, std::size_t index) {
    const Student& student = group.students[index];
    const Claim& claim = student.hand_in.claim;
    if (student.hands_in_with) return student.hands_in_with == index && claim.platform != Platform::none;
    return claim.platform == Platform::canvas && student.person != nullptr &&
           group.roster->platform == Platform::canvas && ascii_core(claim.name) != ascii_core(student.name);
}

void warn_of_idle_keys(const ClassToGrade& group, Diagnostics& warnings) {
    const Assignment& assignment = group.assignment;
    if (const Yaml penalty = assignment.settings["late_penalty"];
        penalty && !assignment.deadline && group.layout != Layout::canvas)
        warnings.add(penalty.diagnostic(Severity::warning, "late_penalty has no effect without a deadline",
                                        "set one"));
    const bool asks_the_files =
        assignment.hand_in_time == TimeSource::commit || assignment.hand_in_time == TimeSource::files;
    if (asks_the_files && group.layout != Layout::plain)
        warnings.add(assignment.settings["hand_in_time"].diagnostic(
            Severity::warning, "hand_in_time has no effect on a platform's download", "remove it"));
}

void warn_of_open_results(const ClassToGrade& group, const GradedClass& graded, Diagnostics& warnings) {
    std::size_t untimed = 0;
    for (std::size_t index = 0; index < graded.results.size(); ++index) {
        const StudentResult& result = graded.results[index];
        warn_of_odd_marks(group.students[index], result, group.assignment, warnings);
        untimed += !result.total && !result.lateness.percent ? 1U : 0U;
        for (const Override* change : group.students[index].overrides) {
            const auto task = std::ranges::find(group.assignment.tasks, change->task, &Task::id);
            const std::optional<Rational>& earned =
                change->task.empty()
                    ? result.outgrown_by
                    : result.tasks[static_cast<std::size_t>(task - group.assignment.tasks.begin())]
                          .outgrown_by;
            if (!earned || !change->points || change->is_adjustment) continue;
            warnings.add(change->student.diagnostic(
                Severity::warning,
                fmt::format("this override sets {} points, but the hand-in earns {}",
                            change->points->to_string(), earned->to_string()),
                "remove it if it is outdated, or write an adjustment such as +8 or -8"));
        }
    }
    if (untimed == 0) return;
    warnings.add(group.assignment.settings["late_penalty"].diagnostic(
        Severity::warning,
        fmt::format("no total for {}, since the penalty depends on the time of handing in",
                    count_of(untimed, "student")),
        how_to_give_times(group)));
}

}  // namespace

judge::Policy policy_for(const Task& task, bool rerun) {
    judge::Policy policy{.all_tests = true,
                         .rerun = rerun,
                         .diagnoses = true,
                         .shown_tests = task.feedback_policy.like_samples};
    policy.shown_tests.emplace_back("sample");
    policy.tests_at_once = max_tests_of_one_student;
    return policy;
}

Words files_named_by_overrides(const Student& student, const Assignment& assignment) {
    Words named(assignment.tasks.size());
    for (std::size_t task = 0; task < named.size(); ++task) {
        for (const Override* change : student.overrides) {
            const bool is_for_it = change->task.empty() || change->task == assignment.tasks[task].id;
            if (is_for_it && !change->file.empty()) named[task] = change->file;
        }
    }
    return named;
}

GradedClass grade_class(const ClassToGrade& group, GradingFolder& folder, jobs::Batch& batch,
                        judge::Observer& observer, const std::stop_token& stop, Diagnostics& warnings) {
    const std::size_t count = group.students.size();
    GradedClass graded{std::vector<StudentResult>(count), Words(count)};
    for (const Task& task : group.assignment.tasks)
        graded.similarity.push_back({task.id, std::vector<Document>(count), {}});
    const StudentGrader grader(group, &folder, batch);
    graded.group_views.resize(count);
    const Release release = release_at(current_time(), group.assignment, group.students);
    observer.expect(count);
    parallel_for(count, batch.capacity(), [&](std::size_t index) {
        throw_if_cancelled(stop);
        const Student& student = group.students[index];
        observer.working_on("grading " + student.id);
        std::vector<Files> sources;
        StudentResult& result = graded.results[index] = grader.grade(student, sources);
        const StudentView view = view_for(student, result, group.assignment, release);
        if (holds_group_hand_in(group, index))
            graded.group_views[index] = view_for_group(student, result, group.assignment, release);
        folder.write("feedback/" + student.file_name + ".html", feedback_page(view));
        folder.write("feedback/" + student.file_name + ".txt", feedback_text(view));
        graded.summaries[index] = feedback_summary(view);
        for (std::size_t task = 0; task < sources.size(); ++task) {
            graded.similarity[task].documents[index] = {student.id, student.name, std::move(sources[task])};
            result.tasks[task].sources = Files();
            if (result.tasks[task].judgement) keep_summaries_only(*result.tasks[task].judgement);
        }
        observer.advance(1);
    });
    for (SimilarityReport& report : graded.similarity)
        std::erase_if(report.documents, [](const Document& document) { return document.files.empty(); });
    warn_of_idle_keys(group, warnings);
    warn_of_open_results(group, graded, warnings);
    warn_of_prompts(group.assignment, graded.results, warnings);
    for (const auto& [id, finder] : group.finders) finder->add_warnings(warnings);
    return graded;
}

std::string how_to_give_times(const ClassToGrade& group) {
    if (group.roster != nullptr && group.roster->platform == Platform::moodle &&
        group.layout == Layout::moodle)
        return "give the time as \"submitted\" in an override";
    if (group.layout == Layout::moodle) return "give Moodle's grading worksheet as --roster";
    const std::string by_hand = "give the time as \"submitted\" in an override or the roster";
    return group.layout == Layout::plain && group.assignment.hand_in_time == TimeSource::unknown
               ? by_hand + ", or set hand_in_time"
               : by_hand;
}

StudentResult grade_lone_student(const ClassToGrade& group, jobs::Batch& batch) {
    std::vector<Files> sources;
    return StudentGrader(group, nullptr, batch).grade(group.students.front(), sources);
}

}  // namespace grader::course
