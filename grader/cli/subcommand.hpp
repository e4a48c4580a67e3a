// Commands declare their flags through these classes, which keep CLI11's slow header out of their files.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/base.hpp"
#include "base/display.hpp"
#include "base/text.hpp"
#include "base/typed_number.hpp"
#include "cli/command_line.hpp"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace grader::cli {

/// An argument is one flag or positional argument, to which these methods add rules.
class Argument {
public:
    explicit Argument(CLI::Option* option) : option_(option) {}

    Argument required() const;
    Argument excludes(const std::string& flag) const;
    Argument must_be_folder() const;

private:
    CLI::Option* option_;
};

/// In each method, a `name` that starts with "-" declares a flag, and any other a positional argument. `kind`
/// is the value's placeholder in the help. `target` gets the value, and must be part of the options that
/// add() returned.
class Subcommand {
public:
    Subcommand(CLI::App* app, Invocation* invocation) : app_(app), invocation_(invocation) {}

    /// Adds a command, and returns it with the options that `run` will be given.
    template <class Options>
    std::pair<Subcommand, Options&> add(const std::string& name, const std::string& help,
                                        Status (*run)(const Options&)) const {
        const auto options = std::make_shared<Options>();
        const auto run_with_options = [options, run, invocation = invocation_] {
            static_cast<OutputOptions&>(*options) = invocation->output;
            if constexpr (requires { options->verbatim; }) options->verbatim = invocation->verbatim;
            return run(*options);
        };
        return {add_command(name, help, run_with_options), *options};
    }
    /// Adds a command that only holds other commands, as `grader contest` does.
    Subcommand add_family(const std::string& name, const std::string& help) const;

    Argument flag(const std::string& name, bool& target, const std::string& help) const;
    /// Declares an argument that may be given only once.
    Argument value(const std::string& name, const std::string& kind, std::string& target,
                   const std::string& help) const;
    /// Declares a flag that may be repeated, with one value each time.
    Argument repeated(const std::string& name, const std::string& kind, std::vector<std::string>& target,
                      const std::string& help) const;
    /// Declares a positional argument that takes exactly one word.
    Argument one(const std::string& name, std::string& target, const std::string& help) const {
        return value(name, "", target, help).required();
    }
    /// Declares a positional argument that takes any number of words.
    Argument many(const std::string& name, std::vector<std::string>& target, const std::string& help) const;

    // text(), number() and choice() declare flags that may be repeated, in which case the last value wins.

    template <class Target>
    void text(const std::string& name, const std::string& kind, Target& target,
              const std::string& help) const {
        setting(name, kind, help, [&target](const std::string& typed) { target = typed; });
    }

    template <class Target, class Number>
    void number(const std::string& name, const std::string& kind, Target& target, Number least, Number most,
                const std::string& help) const {
        setting(name, kind, help, [=, &target](const std::string& typed) {
            target = read_number(split(name, ',').front(), typed, least, most);
        });
    }

    /// The flag takes the name of one of `kinds`, or "auto", which leaves the target empty.
    template <class Kind>
    void choice(const std::string& name, std::optional<Kind>& target, const std::vector<Kind>& kinds,
                const std::string& help) const {
        std::vector<std::string> names = {"auto"};
        for (const Kind kind : kinds) names.push_back(to_string(kind));
        setting(name, join(names, "|"), help, [=, &target](const std::string& typed) {
            const auto index = static_cast<std::size_t>(std::ranges::find(names, typed) - names.begin());
            if (index == names.size())
                throw InputError(name, "cannot be " + in_quotes(typed), suggestion(typed, names));
            target = index == 0 ? std::nullopt : std::optional(kinds[index - 1]);
        });
    }

private:
    Subcommand add_command(const std::string& name, const std::string& help,
                           std::function<Status()> run) const;
    void setting(const std::string& name, const std::string& kind, const std::string& help,
                 const std::function<void(const std::string&)>& set) const;

    CLI::App* app_;
    Invocation* invocation_;
};

}  // namespace grader::cli
