// Only command_line.cpp sees CLI11, which is heavy to compile.
#pragma once

#include "cli/cli.hpp"

namespace grader::cli {

using CommandFunction = Status (*)(const Options&);

/// Returns the command to run; null if the words asked only for help or the version, which is then printed.
/// Throws InputError for words that make no sense.
CommandFunction parse_command_line(int count, char** words, Options& options);

struct ArgumentHelp {
    /// "-j" and "--jobs", or a positional argument's one name.
    std::vector<std::string> names;
    /// What stands for its value, such as "FILE" or "auto|none"; empty for a flag that takes none.
    std::string kind;
    std::string help;
    bool is_required = false;
    bool may_repeat = false;
};

/// What --help says, as values.
struct CommandHelp {
    /// "grader", "contest", "check"
    std::vector<std::string> words;
    std::string help;
    std::vector<ArgumentHelp> positionals{};
    std::vector<ArgumentHelp> flags{};
    std::vector<CommandHelp> commands{};

    /// With the positional arguments, and the flags that are required: "grader judge PROBLEM SUBMISSION..."
    std::string usage() const;
};

CommandHelp describe_commands();

}  // namespace grader::cli
