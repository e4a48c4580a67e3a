#include "cli/command_line.hpp"

#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include "base/base.hpp"
#include "base/display.hpp"
#include "base/text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/output.hpp"

namespace grader::cli {
namespace {

constexpr const char* version = "grader " GRADER_VERSION;

/// Returns the first words, as far as they name commands, such as "grader contest check". Throws InputError
/// for an unknown command.
std::string named_command(const CLI::App& program, const std::vector<std::string>& words) {
    std::string typed = program.get_name();
    const CLI::App* command = &program;
    for (std::size_t index = 0;; ++index) {
        std::vector<std::string> names;
        for (const CLI::App* inner : command->get_subcommands({})) names.push_back(inner->get_name());
        if (names.empty()) return typed;
        if (index == words.size())
            throw InputError("",
                             "no command was given\n" + command->help(index == 0 ? "" : program.get_name()));
        const std::string& word = words[index];
        if (word.starts_with('-')) return typed;
        if (std::ranges::count(names, word) == 0)
            throw InputError("", "unknown command " + in_quotes(word), suggestion(word, names));
        command = command->get_subcommand(word);
        typed += " " + word;
    }
}

/// Turns "grader help contest check" into "grader contest check --help".
std::vector<std::string> with_help_as_flag(std::vector<std::string> words) {
    if (words.empty() || words[0] != "help") return words;
    words.erase(words.begin());
    words.emplace_back("--help");
    return words;
}

void add_output_flags(CLI::App& command, OutputOptions& options) {
    const std::vector<CLI::App*> inner = command.get_subcommands({});
    for (CLI::App* one : inner) add_output_flags(*one, options);
    if (!inner.empty()) return;
    command.add_flag("--json", options.json, "Print one JSON object");
    command.add_flag("-v,--verbose", options.verbose, "Say more");
    command.add_flag("-q,--quiet", options.quiet, "Print only results and errors");
}

void declare_program(CLI::App& app, Invocation& invocation) {
    app.name("grader");
    app.description("Judges programs on problem packages, in a sandbox.");
    app.set_version_flag("--version", version);
    app.require_subcommand(1);
    app.get_formatter()->column_width(34);
    app.footer(
        "Exit status: 0 all well, 1 something was rejected or found, 2 unusable input, 3 the grader failed.");
    declare_commands(Subcommand(&app, &invocation));
    add_output_flags(app, invocation.output);
}

CommandHelp describe_command(const CLI::App& app, std::vector<std::string> words) {
    words.push_back(app.get_name());
    CommandHelp command{words, app.get_description()};
    for (const CLI::Option* option : app.get_options()) {
        ArgumentHelp argument{{},
                              option->get_expected_max() > 0 ? option->get_type_name() : "",
                              option->get_description(),
                              option->get_required(),
                              option->get_expected_max() > 1};
        for (const std::string& name : option->get_snames()) argument.names.push_back("-" + name);
        for (const std::string& name : option->get_lnames()) argument.names.push_back("--" + name);
        if (option->get_positional()) argument.names = {option->get_name()};
        (option->get_positional() ? command.positionals : command.flags).push_back(std::move(argument));
    }
    for (const CLI::App* inner : app.get_subcommands({}))
        command.commands.push_back(describe_command(*inner, words));
    return command;
}

CommandHelp describe_parsed_command(const CLI::App& app, std::vector<std::string> words) {
    if (app.get_subcommands().empty()) return describe_command(app, std::move(words));
    words.push_back(app.get_name());
    return describe_parsed_command(*app.get_subcommands().front(), std::move(words));
}

}  // namespace

std::string CommandHelp::usage() const {
    std::string line = join(words, " ");
    for (const ArgumentHelp& argument : positionals) {
        const std::string name = (contains(argument.kind, "|") ? argument.kind : argument.names.front()) +
                                 (argument.may_repeat ? "..." : "");
        line += argument.is_required ? " " + name : " [" + name + "]";
    }
    for (const ArgumentHelp& flag : flags) {
        if (flag.is_required) line += " " + flag.names.back() + " " + flag.kind;
    }
    return line;
}

Argument Argument::required() const {
    return Argument(option_->required());
}

Argument Argument::excludes(const std::string& flag) const {
    return Argument(option_->excludes(flag));
}

Argument Argument::must_be_folder() const {
    return Argument(option_->check(CLI::ExistingDirectory.description("")));
}

Subcommand Subcommand::add_command(const std::string& name, const std::string& help,
                                   std::function<Status()> run) const {
    const auto choose = [invocation = invocation_, run = std::move(run)] { invocation->run = run; };
    return {app_->add_subcommand(name, help)->callback(choose), invocation_};
}

Subcommand Subcommand::add_family(const std::string& name, const std::string& help) const {
    return {app_->add_subcommand(name, help)->require_subcommand(1), invocation_};
}

Argument Subcommand::flag(const std::string& name, bool& target, const std::string& help) const {
    return Argument(app_->add_flag(name, target, help));
}

Argument Subcommand::value(const std::string& name, const std::string& kind, std::string& target,
                           const std::string& help) const {
    return Argument(app_->add_option(name, target, help)->type_name(kind));
}

void Subcommand::setting(const std::string& name, const std::string& kind, const std::string& help,
                         const std::function<void(const std::string&)>& set) const {
    app_->add_option_function<std::string>(name, set, help)->type_name(kind)->take_last();
}

Argument Subcommand::repeated(const std::string& name, const std::string& kind,
                              std::vector<std::string>& target, const std::string& help) const {
    return Argument(app_->add_option(name, target, help)->type_name(kind)->allow_extra_args(false));
}

Argument Subcommand::many(const std::string& name, std::vector<std::string>& target,
                          const std::string& help) const {
    return Argument(app_->add_option(name, target, help)->type_name(""));
}

void parse_command_line(int count, char** words, Invocation& invocation) {
    CLI::App app;
    declare_program(app, invocation);

    std::vector<std::string> typed = with_help_as_flag({words + 1, words + count});
    const std::string help = fmt::format("see \"{} --help\"", named_command(app, typed));
    // The words after "--" bypass CLI11, which would parse some of them as lists or as subcommands.
    if (const auto dashes = std::ranges::find(typed, "--"); typed[0] == "exec" && dashes != typed.end()) {
        invocation.verbatim.assign(dashes + 1, typed.end());
        typed.erase(dashes, typed.end());
    }
    try {
        app.parse(std::vector<std::string>(typed.rbegin(), typed.rend()));
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app.exit(request, text);
        print(text.str());
    } catch (const CLI::RequiredError& error) {
        throw InputError("", error.what(), "the usage is: " + describe_parsed_command(app, {}).usage());
    } catch (const CLI::ParseError& error) {
        throw InputError("", error.what(), help);
    }
}

CommandHelp describe_commands() {
    Invocation unused;
    CLI::App app;
    declare_program(app, unused);
    return describe_command(app, {});
}

}  // namespace grader::cli
