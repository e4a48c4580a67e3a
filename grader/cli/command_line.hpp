// This header parses and describes the command line. Only command_line.cpp includes CLI11, which is slow to
// compile.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/cli.hpp"

namespace grader::cli {

struct Invocation {
    /// These options are filled in even if parsing fails later, so that the error can be printed as JSON.
    OutputOptions output;
    /// This runs the chosen command. It is empty if the user asked only for help or the version.
    std::function<Status()> run;
    /// These are the words after "--" in `grader exec`, which are passed on unparsed.
    std::vector<std::string> verbatim;
};

/// Prints the help or the version if they are asked for. Throws InputError for an invalid command line.
void parse_command_line(int count, char** words, Invocation& invocation);

struct ArgumentHelp {
    /// A flag may have several names, such as "-j" and "--jobs". A positional argument has one.
    std::vector<std::string> names;
    /// This is the value's placeholder in the help, as in "FILE" or "auto|none". It is empty for a flag that
    /// takes no value.
    std::string kind;
    std::string help;
    bool is_required = false;
    bool may_repeat = false;
};

/// This struct holds what --help says, for the man page and the completions.
struct CommandHelp {
    /// These words call the command, as in {"grader", "contest", "check"}.
    std::vector<std::string> words;
    std::string help;
    std::vector<ArgumentHelp> positionals{};
    std::vector<ArgumentHelp> flags{};
    std::vector<CommandHelp> commands{};

    /// Returns a line with the positional arguments and the required flags, such as "grader judge PROBLEM
    /// SUBMISSION...".
    std::string usage() const;
};

CommandHelp describe_commands();

}  // namespace grader::cli
