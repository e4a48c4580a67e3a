// This file runs the steps that build a hand-in for an exercise.
#pragma once

#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "problem/exercise.hpp"
#include "runner/language/language.hpp"

namespace grader::judge {

/// grader's own files are in this folder of the working folder.
inline constexpr std::string_view harness_folder = ".grader/";

/// Returns the files of harnesses/, keyed by their paths. The build generates this function.
std::map<std::string, std::string_view> harness_files();

/// Returns the files of one folder of harnesses/, such as "junit/", under their names in the working folder.
Files harness_of(std::string_view folder);

/// A BuildFailure is thrown by a step that the hand-in made fail. It becomes a compile error.
struct BuildFailure {
    std::string message;
    bool was_disturbed = false;
};

struct Builder {
    const problem::Exercise& exercise;
    const runner::Toolchain& toolchain;
    runner::Executor& executor;
    runner::ToolLimits limits;
    runner::KeptBuilds kept;
    const std::stop_token& stop;
    /// Whether to build with the sanitizers of the toolchain's recipe.
    bool sanitizes = false;

    /// Runs the command on the files, and returns all the files afterwards. Throws BuildFailure, whose
    /// message starts with `failure` and quotes no line of the exercise's test sources.
    Files run_step(const Words& command, const Files& files, const std::string& failure) const;

    /// These two functions are the halves of run_step(), for a caller that adds to the action.
    runner::Action action_for(const Words& command, const Files& files) const;
    Files run_action(const runner::Action& action, const std::string& failure) const;

    /// Works like run_step() for the recipe's compile command. `sources` may start with options.
    Files run_compiler(const Words& sources, const Files& files, const std::string& failure) const;

    /// Works like run_step() for a step that has no part of the hand-in, so a failure is a judge error.
    Files run_own_step(const Words& command, const Files& files) const;

    /// Runs the exercise's build command, if it has one, on the hand-in and the given files that hold no
    /// unit tests. Returns all the files afterwards.
    Files run_build_command(Files handed) const;

    /// Returns the recipe's compile command for these sources.
    Words compile_command(Words sources) const;
};

/// Returns the command with which Bash runs a script.
Words bash_command(std::string script);

/// Returns the files with those of `winners` added, each in place of any file of the same name.
Files merged(Files files, Files winners);

/// Returns the names of the files that have one of the extensions, each as "./name".
Words paths_with(const Files& files, const Words& extensions);

bool is_test_source(const problem::Exercise& exercise, const File& file);

}  // namespace grader::judge
