// The build makes the man page and the shells' completions from the commands' own declarations.
#pragma once

#include "base/text.hpp"
#include "cli/command_line.hpp"

namespace grader::cli {

std::string man_page(const CommandHelp& program);

std::string bash_completions(const CommandHelp& program);
std::string zsh_completions(const CommandHelp& program);
std::string fish_completions(const CommandHelp& program);

/// Returns the command itself, and then all commands beneath it.
inline std::vector<CommandHelp> all_commands(const CommandHelp& command) {
    std::vector<CommandHelp> all = {command};
    for (const CommandHelp& inner : command.commands) {
        for (CommandHelp& found : all_commands(inner)) all.push_back(std::move(found));
    }
    return all;
}

}  // namespace grader::cli
