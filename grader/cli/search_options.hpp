// This header has the options that `stress` and `mutate` share, since both search for an input that breaks a
// program.
#pragma once

#include "authoring/stress/case_generator.hpp"
#include "cli/problem_setup.hpp"

namespace grader::cli {

struct SearchOptions : OutputOptions {
    std::string path;
    RuntimeOptions runtime;
    ProblemOptions problem;
    LanguageOptions language;
    std::optional<double> seconds;
    std::vector<std::string> generators;
    std::uint32_t seed = 1;
    bool save = false;

    authoring::GeneratorSettings generator_settings(const problem::Package& package, bool uses_tests) const;
};

void add_search_flags(const Subcommand& command, SearchOptions& options, double default_seconds);

}  // namespace grader::cli
