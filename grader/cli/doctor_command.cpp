#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/runtime.hpp"
#include "report/json.hpp"

namespace grader {
namespace {

struct LanguageCheck {
    const Recipe* recipe = nullptr;
    const LanguageStatus* status = nullptr;

    bool is_broken() const { return !status->toolchain && !status->failures.empty(); }
    const char* state() const { return status->toolchain ? "works" : is_broken() ? "broken" : "missing"; }
};

std::vector<LanguageCheck> check_languages(Runtime& runtime, const Options& options) {
    Languages& languages = runtime.tools().languages;
    std::vector<LanguageCheck> checks(languages.recipes().size());
    ProgressBar progress(options);
    progress.expect(checks.size());
    parallel_for(checks.size(), runtime.tools().executor.jobs(), [&](std::size_t index) {
        const Recipe& recipe = languages.recipes()[index];
        progress.working_on("testing " + recipe.name);
        checks[index] = {&recipe, &languages.status(recipe, runtime.stop())};
        progress.advance(1);
    });
    return checks;
}

const char* meaning_of(Isolation isolation) {
    switch (isolation) {
        case Isolation::namespaces:
            return "programs get their own file system, processes and network, under seccomp";
        case Isolation::landlock:
            return "Landlock and seccomp keep programs from files, processes and the network";
        case Isolation::none: break;
    }
    return "programs can do all that you can";
}

const char* meaning_of(Limiting limiting) {
    return limiting == Limiting::watch
               ? "grader measures the processes every 10 ms, with resource limits as a backstop"
               : "the kernel counts time, and bounds memory and processes";
}

std::string render_sandbox(const Host& host, const Style& style) {
    Table table("lll");
    table.add({{"isolation"},
               {to_string(host.isolation()), host.isolation() == Isolation::none ? Tone::bad : Tone::good},
               {meaning_of(host.isolation())}});
    table.add({{"limits"}, {to_string(host.limiting()), Tone::good}, {meaning_of(host.limiting())}});
    std::string text = style.line("Sandbox", Tone::strong) + "\n" + table.render(style, "  ");
    for (const Shortfall& missing : host.shortfalls()) {
        text += style.block(
            fmt::format("not {}: {}\n  to get it: {}", missing.name, missing.reason, missing.remedy), "  ",
            Tone::faint);
    }
    return text;
}

std::string render_languages(const std::vector<LanguageCheck>& checks, const Style& style) {
    Table table("llll");
    std::string failures;
    for (const LanguageCheck& check : checks) {
        const std::optional<Toolchain>& toolchain = check.status->toolchain;
        table.add({{check.recipe->code},
                   {check.recipe->name},
                   {check.state(), toolchain           ? Tone::good
                                   : check.is_broken() ? Tone::bad
                                                       : Tone::doubtful},
                   {toolchain ? toolchain->tool.string() : "to get it: " + check.recipe->install}});
        for (const std::string& failure : check.status->failures)
            failures += style.block(failure, "  ", Tone::faint);
    }
    return style.line("Languages", Tone::strong) + "\n" + table.render(style, "  ") + failures;
}

json::object json_of_checkup(Runtime& runtime, const std::vector<LanguageCheck>& checks) {
    json::array unavailable;
    for (const Shortfall& missing : runtime.host().shortfalls()) {
        unavailable.emplace_back(json::object{
            {"name", missing.name}, {"reason", json_text(missing.reason)}, {"remedy", missing.remedy}});
    }
    json::array languages;
    for (const LanguageCheck& check : checks) {
        const std::optional<Toolchain>& toolchain = check.status->toolchain;
        languages.emplace_back(
            json::object{{"code", json_text(check.recipe->code)},
                         {"name", json_text(check.recipe->name)},
                         {"state", check.state()},
                         {"tool", toolchain ? json_text(toolchain->tool.native()) : json::value()},
                         {"install", json_text(check.recipe->install)},
                         {"message", json_text(join(check.status->failures, "\n"))}});
    }
    return {{"sandbox", json_of(runtime.sandbox())},
            {"unavailable", unavailable},
            {"languages", languages},
            {"cache", json_text(runtime.cache().folder().native())}};
}

}  // namespace

Status doctor_command(const Options& options) {
    Runtime runtime(options);
    const std::vector<LanguageCheck> checks = check_languages(runtime, options);
    if (options.json) {
        print(json_document(json_of_checkup(runtime, checks)));
    } else {
        const Style style = output_style();
        Table folders("ll");
        folders.add({{"cache"}, {runtime.cache().folder()}});
        folders.add({{"your recipes"}, {Languages::override_folder().value_or("none, as $HOME is not set")}});
        print(fmt::format("{}\n{}\n{}\n{}", render_sandbox(runtime.host(), style),
                          render_languages(checks, style), style.line("Folders", Tone::strong),
                          folders.render(style, "  ")));
    }
    return std::ranges::any_of(checks, &LanguageCheck::is_broken) ? Status::found_something : Status::done;
}

}  // namespace grader
