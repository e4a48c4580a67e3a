// Grading each student of a class, many at once.
#pragma once

#include "course/feedback/student_view.hpp"
#include "course/grading_folder.hpp"
#include "course/similarity/similarity_report.hpp"
#include "jobs/batch.hpp"

namespace grader::course {

struct ClassToGrade {
    const Assignment& assignment;
    const std::vector<Student>& students;
    const FileKinds& kinds;
    Layout layout = Layout::plain;
    /// Null without one.
    const Roster* roster = nullptr;
    /// Use no record of an earlier run, and no timed run from the cache.
    bool rerun = false;
};

struct GradedClass {
    /// One for each student. Their judgements keep only the start of each message.
    std::vector<StudentResult> results{};
    /// For each student, what a platform's comment field is to say.
    Words summaries{};
    /// One for each task, with the works and as yet no pairs.
    std::vector<SimilarityReport> similarity{};
};

/// Writes each student's feedback as soon as it is known. Nothing that a student handed in makes it throw.
GradedClass grade_class(const ClassToGrade& group, GradingFolder& folder, jobs::Batch& batch,
                        judge::Observer& observer, const std::stop_token& stop, Diagnostics& warnings);

/// What to do about hand-ins whose time is not known.
std::string how_to_give_times(const ClassToGrade& group);

/// The class has one student, and nothing is written.
StudentResult grade_lone_student(const ClassToGrade& group, jobs::Batch& batch);

}  // namespace grader::course
