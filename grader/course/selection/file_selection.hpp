// Finding in a student's files the program for each problem.
// A choice that is only likely comes with a doubt, and where none is likely, nothing is chosen.
#pragma once

#include "course/selection/program_assembly.hpp"

namespace grader::course {

/// Whether a problem has a score, and else why not.
enum class GradingStatus {
    graded,
    nothing_handed_in,
    no_source,
    unreadable,
    unclear,
    language_missing,
    judge_error
};
std::string_view to_string(GradingStatus status);

struct Choice {
    GradingStatus status = GradingStatus::graded;
    /// Why there is no program.
    std::string reason{};
    std::optional<AssembledProgram> program{};
    /// What was passed over, and why.
    Words remarks{};
    /// Why the student may have meant something else. Then only full points count, which nothing could
    /// better.
    std::string doubt{};
    /// The file that the program starts in, and those that it names. Its folder may hold more.
    HandedFiles used{};
};

/// One for each task. `named` has for each task the file that the instructor says is meant, or nothing.
std::vector<Choice> choose_programs(const std::vector<HandedFile>& files, const std::vector<Task>& tasks,
                                    const Words& named, const FileKinds& kinds, Platform platform);

}  // namespace grader::course
