#include "cli/search_options.hpp"

#include <fmt/core.h>

#include "authoring/stress/stress.hpp"

namespace grader::cli {

authoring::GeneratorSettings SearchOptions::generator_settings(const problem::Package& package,
                                                               bool uses_tests) const {
    authoring::GeneratorSettings settings{{}, uses_tests, problem.policy(), seed};
    for (const std::string& command : generators)
        settings.generators.push_back(authoring::generator_from_command(package, command));
    return settings;
}

void add_search_flags(const Subcommand& command, SearchOptions& options, double default_seconds) {
    command.number("--seconds", "N", options.seconds, min_time_limit_seconds, max_time_limit_seconds,
                   fmt::format("How long to go on; the default is {}", default_seconds));
    command.repeated("--generator", "'COMMAND {seed}'", options.generators,
                     "Make inputs with this, instead of the package's generators; may be repeated");
    command.number("--seed", "N", options.seed, 0U, 0x7fff'ffffU, "The first seed; the default is 1");
    command.flag("--save", options.save, "Add the inputs that are found to the package");
    command.text("--solution", "FILE", options.problem.solution,
                 "Trust this solution, instead of the package's");
    add_checking_flags(command, options.problem);
    add_tests_flag(command, options.problem);
    add_language_flags(command, options.language);
    add_runtime_flags(command, options.runtime);
}

}  // namespace grader::cli
