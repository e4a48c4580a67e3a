// What commands are declared with. It hides CLI11, which is heavy to compile, in command_line.cpp.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/command_line.hpp"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace grader::cli {

/// One flag or positional argument.
class Argument {
public:
    explicit Argument(CLI::Option* option) : option_(option) {}

    Argument required() const;
    Argument between(int least, int most) const;
    Argument excludes(const std::string& flag) const;
    Argument must_be_folder() const;

private:
    CLI::Option* option_;
};

/// A name that starts with "-" is a flag's, and any other a positional argument's. `kind` stands for a flag's
/// value in the help.
class Subcommand {
public:
    Subcommand(CLI::App* app, CommandFunction* chosen) : app_(app), chosen_(chosen) {}

    Subcommand add(const std::string& name, const std::string& help, CommandFunction function) const;
    /// One that only holds other commands.
    Subcommand add_family(const std::string& name, const std::string& help) const;

    Argument flag(const std::string& name, bool& target, const std::string& help) const;
    Argument value(const std::string& name, const std::string& kind, std::string& target,
                   const std::string& help) const;
    /// Given several times, the last counts.
    Argument setting(const std::string& name, const std::string& kind, const std::string& help,
                     const std::function<void(const std::string&)>& set) const;
    Argument repeated(const std::string& name, const std::string& kind, std::vector<std::string>& target,
                      const std::string& help) const;
    /// Exactly one word, and any number of them.
    Argument one(const std::string& name, std::vector<std::string>& target, const std::string& help) const;
    Argument many(const std::string& name, std::vector<std::string>& target, const std::string& help) const;

private:
    CLI::App* app_;
    CommandFunction* chosen_;
};

// The families, in the order of the help.

void declare_problem_commands(const Subcommand& program, Options& options);
void declare_class_commands(const Subcommand& program, Options& options);
void declare_contest_commands(const Subcommand& program, Options& options);
void declare_tool_commands(const Subcommand& program, Options& options);

}  // namespace grader::cli
