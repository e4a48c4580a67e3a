#include <fmt/core.h>

#include <algorithm>

#include "cli/manual/manual.hpp"

namespace grader::cli {
namespace {

/// Returns the argument's possible values with spaces between them, or an empty text if any value will do.
std::string choices_of(const ArgumentHelp& argument) {
    return contains(argument.kind, "|") ? replace_all(argument.kind, "|", " ") : "";
}

std::string first_choices_of(const CommandHelp& command) {
    return command.positionals.empty() ? "" : choices_of(command.positionals.front());
}

bool takes_path(const ArgumentHelp& flag) {
    return std::ranges::count(split_words("FILE DIR FOLDER PATH HANDINS PROBLEM"), flag.kind) > 0;
}

/// Returns the command's words after "grader", each with a space behind it.
std::string typed_words(const CommandHelp& command) {
    std::string typed;
    for (const std::string& word : std::span(command.words).subspan(1)) typed += word + " ";
    return typed;
}

std::string shell_word(const std::string& text) {
    return shell_command(std::vector{text});
}

std::string fish_word(const std::string& text) {
    return "'" + replace_all(replace_all(text, "\\", "\\\\"), "'", "\\'") + "'";
}

std::string zsh_escaped(std::string text) {
    for (const std::string special : {"\\", "[", "]", ":"}) text = replace_all(text, special, "\\" + special);
    return text;
}

std::string zsh_arguments(const CommandHelp& command) {
    std::string text = "    _arguments -S";
    for (const ArgumentHelp& flag : command.flags) {
        const std::string choices = choices_of(flag);
        const std::string value = fmt::format(":{}:{}", zsh_escaped(flag.kind),
                                              !choices.empty()   ? "(" + choices + ")"
                                              : takes_path(flag) ? "_files"
                                                                 : " ");
        for (const std::string& name : flag.names)
            text += " \\\n        " + shell_word(fmt::format("*{}[{}]{}", name, zsh_escaped(flag.help),
                                                             flag.kind.empty() ? "" : value));
    }
    if (const std::string choices = first_choices_of(command); !choices.empty())
        text += " \\\n        " + shell_word("1:word:(" + choices + ")");
    return text + " \\\n        '*:file:_files'\n";
}

std::string zsh_dispatch(const CommandHelp& command) {
    std::string list;
    for (const CommandHelp& inner : command.commands)
        list += "\n        " + shell_word(inner.words.back() + ":" + inner.help);
    return fmt::format(R"(    local -a commands=({0}
    )
    if ((CURRENT == 2)); then
        _describe command commands
    elif (($+functions[_{1}_$words[2]])); then
        shift words
        ((CURRENT--))
        _{1}_$words[1]
    fi
)",
                       list, join(command.words, "_"));
}

}  // namespace

std::string bash_completions(const CommandHelp& program) {
    std::vector<CommandHelp> commands = all_commands(program);
    // Bash takes the first `case` pattern that matches, so subcommands must come before their parents.
    std::ranges::reverse(commands);
    std::string cases;
    for (const CommandHelp& command : commands) {
        const std::string typed = typed_words(command);
        std::string flags;
        for (const ArgumentHelp& flag : command.flags) {
            flags += " " + join(flag.names, " ");
            if (!choices_of(flag).empty())
                cases += fmt::format("    '{}'*'{} /'*) offers='{}' ;;\n", typed, flag.names.back(),
                                     choices_of(flag));
        }
        cases += fmt::format("    '{}'*/-) offers='{}' ;;\n", typed, trim(flags));
        std::string next = first_choices_of(command);
        for (const CommandHelp& inner : command.commands) next += " " + inner.words.back();
        if (!next.empty()) cases += fmt::format("    '{0}/' | '{0}/'?) offers='{1}' ;;\n", typed, trim(next));
    }
    return fmt::format(R"(_grader() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} typed='' offers='' earlier
    for earlier in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do typed+="${{earlier//\//_}} "; done
    case $typed/${{word:0:1}} in
{}    esac
    mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$word")
}}
complete -o default -F _grader grader
)",
                       cases);
}

std::string zsh_completions(const CommandHelp& program) {
    std::string text = "#compdef grader\n";
    for (const CommandHelp& command : all_commands(program)) {
        text += fmt::format("\n_{}() {{\n{}}}\n", join(command.words, "_"),
                            command.commands.empty() ? zsh_arguments(command) : zsh_dispatch(command));
    }
    return text + "\n_grader \"$@\"\n";
}

std::string fish_completions(const CommandHelp& program) {
    std::string text = R"(function __grader_typed
    string match --quiet -- $argv[1] (string join ' ' -- (commandline -opc)[2..] '')
end
)";
    for (const CommandHelp& command : all_commands(program)) {
        const auto when_typed = [&](const char* rest) {
            return fmt::format("complete -c grader -n \"__grader_typed '{}{}'\"", typed_words(command), rest);
        };
        for (const CommandHelp& inner : command.commands)
            text +=
                fmt::format("{} -f -a {} -d {}\n", when_typed(""), inner.words.back(), fish_word(inner.help));
        if (const std::string choices = first_choices_of(command); !choices.empty())
            text += fmt::format("{} -f -a '{}'\n", when_typed(""), choices);
        for (const ArgumentHelp& flag : command.flags) {
            text += when_typed(command.commands.empty() ? "*" : "");
            for (const std::string& name : flag.names)
                text += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
            if (!flag.kind.empty()) text += takes_path(flag) ? " -r" : " -x -a '" + choices_of(flag) + "'";
            text += " -d " + fish_word(flag.help) + "\n";
        }
    }
    return text;
}

}  // namespace grader::cli
