// This file finds the program for each problem among a student's files. A choice that is only likely comes
// with a doubt. If no choice is likely, nothing is chosen.
#pragma once

#include "course/selection/program_assembly.hpp"

namespace grader::course {

/// The status says that a problem was graded, or why it was not.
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
    /// This says why there is no program.
    std::string reason{};
    std::optional<AssembledProgram> program{};
    /// The remarks say which files were passed over, and why.
    Words remarks{};
    /// This says why the student may have meant another file, or another encoding. With a doubt, the chosen
    /// program's score is used only if it earns full points, since no other choice could then do better.
    std::string doubt{};
    /// These are the program's entry file, and the files that it refers to. The program's folder may hold
    /// more.
    HandedFiles used{};
    /// This is true if the program was chosen only because no other problem needs it.
    bool is_left_over = false;
};

/// Returns a choice for each task. For each task, `named` has the file that the instructor chose in an
/// override, or an empty string.
std::vector<Choice> choose_programs(const std::vector<HandedFile>& files, const std::vector<Task>& tasks,
                                    const Words& named, const FileKinds& kinds, Platform platform);

}  // namespace grader::course
