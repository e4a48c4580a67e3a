#include "cli/contest_setup.hpp"

#include <algorithm>

#include "base/display.hpp"
#include "base/text.hpp"

namespace grader::cli {

void add_contest_argument(const Subcommand& command, std::string& folder) {
    command.one("CONTEST", folder, "The folder that holds contest.yaml");
}

void add_location_arguments(const Subcommand& command, ContestLocation& location) {
    add_contest_argument(command, location.folder);
    command.value("--state", "DIR", location.state,
                  "Where all that happens is kept; the default is CONTEST/state");
}

std::vector<const runner::Recipe*> allowed_recipes(const contest::ContestFolder& contest,
                                                   const runner::Languages& languages) {
    const std::vector<std::string>& listed = contest.settings.languages;
    std::vector<const runner::Recipe*> allowed;
    std::vector<std::string> codes;
    for (const runner::Recipe& recipe : languages.recipes()) {
        const bool is_only_for_packages =
            recipe.code == "checktestdata" || recipe.code == "viva" || recipe.code == "python2";
        if (is_only_for_packages) continue;
        codes.push_back(recipe.code);
        if (listed.empty() || std::ranges::count(listed, recipe.code) > 0) allowed.push_back(&recipe);
    }
    Diagnostics faults;
    for (const std::string& code : listed) {
        if (std::ranges::count(codes, code) > 0) continue;
        faults.error(contest.place_of_languages.path, contest.place_of_languages.line,
                     "unknown language " + in_quotes(code), suggestion(code, codes));
    }
    faults.throw_if_errors();
    return allowed;
}

ProblemOptions options_for_listed(const contest::ListedProblem& listed, ProblemOptions options) {
    if (listed.time_limit) options.limits.seconds = to_seconds(*listed.time_limit);
    if (listed.memory_limit) options.limits.memory_mib = *listed.memory_limit / MiB;
    if (listed.output_limit) options.limits.output_mib = *listed.output_limit / MiB;
    if (listed.code_limit) options.limits.code_kib = *listed.code_limit / KiB;
    return options;
}

void require_isolation(const RuntimeOptions& options) {
    if (options.host.isolation != runner::Isolation::none) return;
    throw InputError("--sandbox",
                     "cannot be none for a contest, since programs could read the answers and passwords",
                     R"(leave it out; "grader doctor" says how to get a sandbox)");
}

}  // namespace grader::cli
