// This file grades the students of a class, many at once.
#pragma once

#include "course/failing_input.hpp"
#include "course/feedback/student_view.hpp"
#include "course/grading_folder.hpp"
#include "course/similarity/similarity_report.hpp"
#include "jobs/batch.hpp"

namespace grader::course {

/// Maps the id of each task that gives failing inputs to its finder.
using FailingInputFinders = std::map<std::string, std::shared_ptr<FailingInputFinder>>;

struct ClassToGrade {
    const Assignment& assignment;
    const std::vector<Student>& students;
    const FileKinds& kinds;
    Layout layout = Layout::plain;
    /// This is null if no roster was given.
    const Roster* roster = nullptr;
    /// If this is true, everything is judged anew: neither the judgements of an earlier `grade` command nor
    /// cached timed runs are reused.
    bool rerun = false;
    FailingInputFinders finders{};
};

struct GradedClass {
    /// There is a result for each student. The judgements keep only the start of each message.
    std::vector<StudentResult> results{};
    /// For each student, this is the text for a platform's comment field.
    Words summaries{};
    /// There is a report for each task. Only its documents are filled in; the caller finds the similar pairs.
    std::vector<SimilarityReport> similarity{};
    /// For each student whose hand-in is a group's on the platform, this is what all the members may see.
    std::vector<std::optional<StudentView>> group_views{};
};

/// Returns how a student's program for the task is judged.
judge::Policy policy_for(const Task& task, bool rerun);
/// Returns, for each task, the file that an override chooses, or an empty string.
Words files_named_by_overrides(const Student& student, const Assignment& assignment);

/// Grades every student, and writes each student's feedback as soon as it is known. Nothing that a student
/// handed in makes this throw.
GradedClass grade_class(const ClassToGrade& group, GradingFolder& folder, jobs::Batch& batch,
                        judge::Observer& observer, const std::stop_token& stop, Diagnostics& warnings);

/// Returns a hint on how to supply the times of hand-ins whose time is not known.
std::string how_to_give_times(const ClassToGrade& group);

/// Grades a class of one student, and writes nothing.
StudentResult grade_lone_student(const ClassToGrade& group, jobs::Batch& batch);

}  // namespace grader::course
