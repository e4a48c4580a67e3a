#include "cli/language_checks.hpp"

#include "base/text.hpp"
#include "cli/progress.hpp"
#include "judge/reports/report_json.hpp"

namespace grader::cli {

std::vector<const runner::Recipe*> all_recipes(const runner::Languages& languages) {
    std::vector<const runner::Recipe*> recipes;
    for (const runner::Recipe& recipe : languages.recipes()) recipes.push_back(&recipe);
    return recipes;
}

std::vector<LanguageCheck> check_languages(const std::vector<const runner::Recipe*>& recipes,
                                           Runtime& runtime) {
    runner::Languages& languages = runtime.context().languages;
    std::vector<LanguageCheck> checks(recipes.size());
    ProgressBar progress;
    progress.expect(checks.size());
    parallel_for(checks.size(), runtime.context().executor.jobs(), [&](std::size_t index) {
        const runner::Recipe& recipe = *recipes[index];
        progress.working_on("testing " + recipe.name);
        checks[index] = {&recipe, &languages.status(recipe, runtime.stop())};
        progress.advance(1);
    });
    return checks;
}

std::string render_languages(const std::vector<LanguageCheck>& checks, const Style& style) {
    Table table("llll");
    std::string failures;
    for (const LanguageCheck& check : checks) {
        const std::optional<runner::Toolchain>& toolchain = check.status->toolchain;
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

json::array json_of(const std::vector<LanguageCheck>& checks) {
    json::array languages;
    for (const LanguageCheck& check : checks) {
        const std::optional<runner::Toolchain>& toolchain = check.status->toolchain;
        languages.emplace_back(
            json::object{{"code", json_text(check.recipe->code)},
                         {"name", json_text(check.recipe->name)},
                         {"state", check.state()},
                         {"tool", toolchain ? json_text(toolchain->tool.native()) : json::value()},
                         {"install", json_text(check.recipe->install)},
                         {"message", json_text(join(check.status->failures, "\n"))}});
    }
    return languages;
}

}  // namespace grader::cli
