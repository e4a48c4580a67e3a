#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "cli/manual/manual.hpp"

namespace grader::cli {

std::map<std::string, std::string_view> manual_assets();

namespace {

std::string roff_text(const std::string& text) {
    return "\\&" + replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

std::string roff_bold(const std::string& text) {
    return "\\fB" + roff_text(text) + "\\fR";
}

std::string roff_entry(const ArgumentHelp& argument) {
    return fmt::format(".TP\n{} \\fI{}\\fR\n{}.\n", roff_bold(join(argument.names, ", ")),
                       roff_text(argument.kind), roff_text(argument.help));
}

}  // namespace

std::string man_page(const CommandHelp& program) {
    std::vector<CommandHelp> commands = all_commands(program);
    std::erase_if(commands, [](const CommandHelp& command) { return !command.commands.empty(); });
    const auto is_common = [&](const ArgumentHelp& flag) {
        return std::ranges::all_of(commands, [&](const CommandHelp& command) {
            return std::ranges::count(command.flags, flag.names, &ArgumentHelp::names) > 0;
        });
    };
    std::string common;
    for (const ArgumentHelp& flag : commands.front().flags) common += is_common(flag) ? roff_entry(flag) : "";
    std::string synopsis;
    std::string each;
    for (const CommandHelp& command : commands) {
        synopsis += roff_text(command.usage()) + "\n";
        each += fmt::format(".SS {}\n{}.\n", roff_text(command.usage()), roff_text(command.help));
        for (const ArgumentHelp& argument : command.positionals) each += roff_entry(argument);
        for (const ArgumentHelp& flag : command.flags) each += is_common(flag) ? "" : roff_entry(flag);
    }
    return fmt::format(fmt::runtime(manual_assets().at("grader.1")), fmt::arg("version", GRADER_VERSION),
                       fmt::arg("synopsis", trim(synopsis)), fmt::arg("common", trim(common)),
                       fmt::arg("commands", trim(each)));
}

}  // namespace grader::cli
