#include <fmt/core.h>

#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/framework_checks.hpp"
#include "cli/language_checks.hpp"
#include "cli/output.hpp"
#include "cli/printing.hpp"
#include "cli/runtime.hpp"
#include "judge/reports/report_json.hpp"

namespace grader::cli {
namespace {

struct DoctorOptions : OutputOptions {
    RuntimeOptions runtime;
};

const char* meaning_of(runner::Isolation isolation) {
    switch (isolation) {
        case runner::Isolation::namespaces:
            return "programs get their own file system, processes and network, under seccomp";
        case runner::Isolation::landlock:
            return "Landlock and seccomp keep programs from files, processes and the network";
        case runner::Isolation::none: break;
    }
    return "programs can do all that you can";
}

const char* meaning_of(runner::Limiting limiting) {
    return limiting == runner::Limiting::watch
               ? "grader measures the processes every 10 ms, with resource limits as a backstop"
               : "the kernel counts time, and bounds memory and processes";
}

std::string render_sandbox(const runner::Host& host, const Style& style) {
    Table table("lll");
    table.add(
        {{"isolation"},
         {to_string(host.isolation()), host.isolation() == runner::Isolation::none ? Tone::bad : Tone::good},
         {meaning_of(host.isolation())}});
    table.add({{"limits"}, {to_string(host.limiting()), Tone::good}, {meaning_of(host.limiting())}});
    std::string text = style.line("Sandbox", Tone::strong) + "\n" + table.render(style, "  ");
    for (const runner::MissingFeature& missing : host.missing_features()) {
        text += style.block(
            fmt::format("not {}: {}\n  to get it: {}", missing.name, missing.reason, missing.remedy), "  ",
            Tone::faint);
    }
    return text;
}

json::object json_of_checkup(Runtime& runtime, const std::vector<LanguageCheck>& checks) {
    json::array unavailable;
    for (const runner::MissingFeature& missing : runtime.host().missing_features()) {
        unavailable.emplace_back(json::object{
            {"name", missing.name}, {"reason", json_text(missing.reason)}, {"remedy", missing.remedy}});
    }
    return {{"sandbox", json_of(runtime.sandbox())}, {"unavailable", unavailable},
            {"languages", json_of(checks)},          {"frameworks", json_of(check_frameworks(runtime))},
            {"printing", printing_checks(runtime)},  {"cache", json_text(runtime.cache().folder().native())}};
}

Status doctor_command(const DoctorOptions& options) {
    Runtime runtime(options.runtime);
    const std::vector<LanguageCheck> checks =
        check_languages(all_recipes(runtime.context().languages), runtime);
    if (options.json) {
        print(json_document(json_of_checkup(runtime, checks)));
    } else {
        const Style style = output_style();
        Table folders("ll");
        folders.add({{"cache"}, {runtime.cache().folder()}});
        folders.add(
            {{"your recipes"}, {runner::Languages::override_folder().value_or("none, as $HOME is not set")}});
        print(fmt::format("{}\n{}\n{}\n{}\n{}\n{}", render_sandbox(runtime.host(), style),
                          render_languages(checks, style),
                          render_frameworks(check_frameworks(runtime), style),
                          render_printing_checks(printing_checks(runtime), style),
                          style.line("Folders", Tone::strong), folders.render(style, "  ")));
    }
    return std::ranges::any_of(checks, &LanguageCheck::is_broken) ? Status::found_something : Status::done;
}

}  // namespace

void declare_doctor(const Subcommand& program) {
    const auto [command, options] = program.add(
        "doctor", "Show which sandbox and languages work here, and how to get the rest", doctor_command);
    add_runtime_flags(command, options.runtime);
}

}  // namespace grader::cli
