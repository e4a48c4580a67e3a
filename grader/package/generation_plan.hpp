// generators/generators.yaml, in BAPCtools' format: how each test is made.
#pragma once

#include <map>
#include <optional>

#include "base/files.hpp"
#include "base/yaml.hpp"
#include "package/program_files.hpp"

namespace grader {

inline constexpr const char* generation_plan_file = "generators/generators.yaml";

struct GeneratorCall {
    ProgramSource program;
    /// With {seed} still in them.
    std::vector<std::string> arguments;
    std::uint32_t seed = 0;
    /// How many seeds to try, counting up, before the generator has failed.
    int tries = 1;
    /// Taken instead of its standard output, if it writes this file.
    std::string output_file = "testcase.in";

    std::vector<std::string> arguments_for_try(int attempt) const;
};

struct TestRecipe {
    /// In generators.yaml; 0 for a test that it does not list.
    int line = 0;
    std::optional<GeneratorCall> generator;
    /// Files given inline or copied, by ending: ".in", ".ans".
    std::map<std::string, std::string> given;
    std::optional<ProgramSource> solution;
    /// The package names no solution, and this one is merely accepted.
    bool solution_is_a_guess = false;

    bool provides_answer() const { return solution || given.contains(".ans"); }
};

struct GenerationPlan {
    /// By test name.
    std::map<std::string, TestRecipe> tests;
    /// The settings files that the plan holds, by their path beneath data/.
    std::map<std::string, Yaml> settings;

    /// Whether the plan makes this file, given by its path beneath data/.
    bool makes(const std::string& file) const;
};

/// Empty if the package has no generators.yaml.
GenerationPlan read_generation_plan(const fs::path& root, const Constants& constants,
                                    Diagnostics& diagnostics);

}  // namespace grader
