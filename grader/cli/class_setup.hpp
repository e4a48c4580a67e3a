// What the commands that work on a class or an assignment do alike.
#pragma once

#include "authoring/export/export.hpp"
#include "cli/runtime.hpp"
#include "course/assignment.hpp"
#include "course/downloads/hand_ins.hpp"
#include "course/similarity/similarity_report.hpp"

namespace grader::cli {

/// Loads each task's package and gets its tests ready, and then calls `visit` if it is set. Throws
/// InputError.
void prepare_tasks(course::Assignment& assignment, const Options& options, Runtime& runtime,
                   Diagnostics& findings,
                   const std::function<void(const problem::Package&, const course::Task&)>& visit = {});

/// The files from which prepare_tasks gets this very problem again, with nothing converted.
authoring::Export problem_for_autograder(const problem::Package& package, const course::Task& task,
                                         const Options& options);

/// Throws InputError for an unknown one.
std::optional<course::Layout> layout_called(const std::string& name);

/// Reads --base.
Files starter_code(const Options& options);

/// Adds the works of earlier years to each report, and finds its pairs. `tasks` is empty or has one for each.
void find_pairs(std::vector<course::SimilarityReport>& reports, const std::vector<course::Task>& tasks,
                std::vector<std::vector<course::Work>> earlier, const Files& base, unsigned jobs,
                const std::stop_token& stop);

/// Reads --earlier and `more`: for each task, or once if there are none.
std::vector<std::vector<course::Work>> works_of_earlier_years(const Options& options,
                                                              std::vector<fs::path> more,
                                                              const std::vector<course::Task>& tasks,
                                                              const course::FileKinds& kinds);

}  // namespace grader::cli
