// This header has what the commands that work on a class or an assignment share.
#pragma once

#include "authoring/export/export.hpp"
#include "cli/problem_setup.hpp"
#include "course/assignment.hpp"
#include "course/downloads/hand_ins.hpp"
#include "course/similarity/similarity_report.hpp"

namespace grader::cli {

/// These options say where a class's hand-ins are, and how to read them.
struct ClassOptions {
    std::string hand_ins;
    std::string roster;
    std::string layout;
    /// These paths hold starter code, which the search for plagiarism ignores.
    std::vector<std::string> base;
    /// These paths hold the hand-ins of earlier years.
    std::vector<std::string> earlier;
};

/// These options override what assignment.yaml says.
struct AssignmentOptions {
    ProblemOptions problem;
    /// This word says how much students see of secret tests.
    std::string show;
    /// This language is preferred where a file's extension fits several.
    std::string language;
    /// Only inside Gradescope's container may the assignment be an exported autograder.
    bool may_be_autograder = false;
};

/// Adds the argument HANDINS and the flags that belong to it.
void add_class_arguments(const Subcommand& command, ClassOptions& options);
/// Adds --show and --language.
void add_feedback_flags(const Subcommand& command, AssignmentOptions& options);

using TaskVisitor = std::function<void(const problem::Package&, const course::Task&)>;

/// Adds an error for each library in the assignment's `requires` that is not installed.
void check_requirements(const course::Assignment& assignment, Runtime& runtime, Diagnostics& findings);
/// Loads the task's package and gets its tests ready, and then calls `visit` if it is set. Adds errors.
void prepare_task(course::Task& task, const AssignmentOptions& options, Runtime& runtime,
                  Diagnostics& findings, const TaskVisitor& visit);
/// Does both for a whole assignment. Throws InputError.
void prepare_tasks(course::Assignment& assignment, const AssignmentOptions& options, Runtime& runtime,
                   Diagnostics& findings, const TaskVisitor& visit = {});

/// Returns the task's problem serialised as the files of a jobs::ProblemStore. In the autograder,
/// prepare_tasks() loads exactly the same problem from them, so no conversion between formats can change a
/// grade.
authoring::Export problem_for_autograder(const problem::Package& package, const course::Task& task);

/// Returns nothing for "auto", and throws InputError for an unknown layout.
std::optional<course::Layout> layout_called(const std::string& name);

/// Reads the files of --base.
Files starter_code(const ClassOptions& options);

/// Adds the programs of earlier years to each report, and finds its similar pairs. `tasks` is empty, or has
/// one task for each report.
void find_pairs(std::vector<course::SimilarityReport>& reports, const std::vector<course::Task>& tasks,
                std::vector<std::vector<course::Document>> earlier, const Files& base, unsigned jobs,
                const std::stop_token& stop);

/// Reads the hand-ins of --earlier and of `more`. The result has one list for each task, or a single list if
/// there are no tasks.
std::vector<std::vector<course::Document>> documents_of_earlier_years(const ClassOptions& options,
                                                                      std::vector<fs::path> more,
                                                                      const std::vector<course::Task>& tasks,
                                                                      const course::FileKinds& kinds);

}  // namespace grader::cli
