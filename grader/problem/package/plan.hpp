// This file defines the plan by which a package's missing test files are made. A loader fills in the plan,
// and the authoring area carries it out.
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

/// Besides its input, a test may have files with these extensions.
extern const std::vector<std::string> side_file_endings;

struct TestRecipe {
    /// This is the test's line in the plan's file, or 0 if that file does not list the test.
    int line = 0;
    std::optional<GeneratorCall> generator;
    /// Maps an extension, such as ".in" or ".ans", to the content of a file that is given inline or copied.
    std::map<std::string, std::string> given;
    std::optional<ProgramSource> solution;
    /// Whether grader chose the solution among the accepted ones, because the package names none.
    bool solution_is_a_guess = false;

    /// Whether a missing answer is taken as empty. That is so if no solution can run by itself, as in an
    /// interactive problem. If the validator of such a problem needs answers, the package must include them.
    bool answer_may_be_empty = false;
    /// Pairs an extension with a regular expression that the test's file with that extension should match.
    std::vector<std::pair<std::string, Yaml>> patterns;

    /// Maps ".in" or ".ans" to the SHA-256 hash that the package records for that file.
    std::map<std::string, std::string> hashes;

    bool provides_answer() const { return solution || given.contains(".ans"); }
};

/// Describes one run of an input validator.
struct ValidatorCall {
    /// This is an index into Package::input_validators.
    std::size_t validator = 0;
    std::vector<std::string> arguments{};
    std::vector<std::string> environment{};
};

/// In a ValidatorCall's arguments, this is the name of a file that holds the input.
inline constexpr const char* validated_file = "tm_validation_file";

struct GenerationPlan {
    /// The recipes' line numbers refer to this file of the package.
    std::string path = generation_plan_file;
    /// Whether a test file that another tool made is used as it is, even by `generate`.
    bool keeps_other_files = false;
    /// Maps a test's name to the validator runs that it needs. A test without an entry gets a run of every
    /// validator.
    std::map<std::string, std::vector<ValidatorCall>> validator_calls;
    /// Maps a test's name to how its files are made.
    std::map<std::string, TestRecipe> tests;
    /// Holds the settings files that the plan gives, keyed by their path beneath data/.
    std::map<std::string, Yaml> settings;

    /// Holds the files of the samples that are shown but not judged, keyed by their path beneath data/.
    std::map<std::string, std::string> only_shown;
    /// Holds each folder's entry in generators.yaml, keyed by the folder's path beneath data/.
    std::map<std::string, Yaml> folders;
    /// Holds the generators, keyed by the name that the tests' commands use.
    std::map<std::string, ProgramSource> programs;
    /// Maps a test's name to a generator call that makes a similar input for each seed.
    std::map<std::string, GeneratorCall> seeded_calls;

    /// Returns an empty recipe for a test that is not in the plan.
    const TestRecipe& recipe_of(const std::string& test) const;
    /// Returns whether the plan may make this file, which is given by its path beneath data/.
    bool makes(const std::string& file) const;
};

}  // namespace grader::problem
