#pragma once

#include <algorithm>

#include "runner/language/language.hpp"

namespace grader::contest {

struct ContestLanguages {
    /// Every language that has a recipe.
    const runner::Languages& known;
    /// The languages that teams may use. The list is set before the first request is served.
    std::vector<const runner::Recipe*> offered{};

    /// Returns "C++" for "cpp", and the code itself for a language that has no recipe.
    std::string name_of(const std::string& code) const {
        const auto found = std::ranges::find(known.recipes(), code, &runner::Recipe::code);
        return found == known.recipes().end() ? code : found->name;
    }
};

}  // namespace grader::contest
