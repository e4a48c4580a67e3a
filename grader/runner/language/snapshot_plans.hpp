// This file says where the commands of Python and Java can be paused for a snapshot.
#pragma once

#include <map>
#include <optional>
#include <stop_token>

#include "runner/language/program.hpp"
#include "runner/snapshot/plan.hpp"

namespace grader::runner {

/// Returns nothing for a program that could tell a snapshot from an ordinary start.
std::optional<SnapshotPlan> plan_for_running(const Program& program, Executor& executor,
                                             const std::stop_token& stop);

/// Returns the plan for the recipe's `compile` on these sources, which are among `files`.
std::optional<SnapshotPlan> plan_for_compiling(const Toolchain& toolchain, const Files& files,
                                               const Words& sources, const ToolLimits& limits);

bool is_jar(const File& file);

/// Returns whether a class among these files uses a part of the JVM that keeps a trace of its start, such as
/// its uptime or the order within a hash table.
bool sees_start_of_jvm(const Files& files);

/// Returns the files of snapshot/java/. The build generates this function.
std::map<std::string, std::string_view> java_sources();

}  // namespace grader::runner
