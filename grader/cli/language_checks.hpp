// This header runs and shows the self-tests of languages, for commands such as `doctor` and `contest check`.
#pragma once

#include "cli/runtime.hpp"
#include "judge/reports/report_json.hpp"

namespace grader::cli {

struct LanguageCheck {
    const runner::Recipe* recipe = nullptr;
    const runner::LanguageStatus* status = nullptr;

    bool is_broken() const { return !status->toolchain && !status->failures.empty(); }
    const char* state() const { return status->toolchain ? "works" : is_broken() ? "broken" : "missing"; }
};

std::vector<const runner::Recipe*> all_recipes(const runner::Languages& languages);

std::vector<LanguageCheck> check_languages(const std::vector<const runner::Recipe*>& recipes,
                                           Runtime& runtime);

std::string render_languages(const std::vector<LanguageCheck>& checks, const Style& style);
json::array json_of(const std::vector<LanguageCheck>& checks);

}  // namespace grader::cli
