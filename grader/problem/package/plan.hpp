// This file defines the plan by which a package's missing test files are made. A loader fills in the plan, and the authoring area carries it out.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/yaml.hpp"
#include "problem/package/generator_call.hpp"

namespace grader::problem {

inline constexpr const char* generation_plan_file = "generators/generators.yaml";

/// Besides its input, a test may have files with these endings.
extern const std::vector<std::string> side_file_endings;

struct TestRecipe {
    /// In generators.yaml; 0 for a test that it does not list.
    int line = 0;
    std::optional<GeneratorCall> generator;
    /// Files given inline or copied, by ending: ".in", ".ans".
    std::map<std::string, std::string> given;
    std::optional<ProgramSource> solution;
    /// The package names no solution, and this one is merely accepted.
    bool solution_is_a_guess = false;

    /// No solution can run by itself, and the validator that needs an answer brings one.
    bool answer_may_be_empty = false;
    /// Regular expressions that the file with each ending should match.
    std::vector<std::pair<std::string, Yaml>> patterns;

    bool provides_answer() const { return solution || given.contains(".ans"); }
};

struct GenerationPlan {
    /// By test name.
    std::map<std::string, TestRecipe> tests;
    /// The settings files that the plan holds, by their path beneath data/.
    std::map<std::string, Yaml> settings;

    /// Likewise, the files of samples that are shown and not judged.
    std::map<std::string, std::string> only_shown;
    /// Each folder's entry in the file, by its path beneath data/.
    std::map<std::string, Yaml> folders;
    /// The generators, by the name that commands use.
    std::map<std::string, ProgramSource> programs;
    /// The calls that make another input for each seed, by the test that they are for.
    std::map<std::string, GeneratorCall> seeded_calls;

    /// An empty one for a test that is not in the plan.
    const TestRecipe& recipe_of(const std::string& test) const;
    /// Whether the plan may make this file, given by its path beneath data/.
    bool makes(const std::string& file) const;
};

}  // namespace grader::problem
