#include <algorithm>

#include "runner/language/guess.hpp"

#include "base/text.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {

TEST(Guessing, TellsTheExamplesLanguagesOrNone) {
    const std::vector<runner::Recipe> recipes = runner::load_recipes(std::nullopt);
    Words codes;
    for (const runner::Recipe& recipe : recipes) codes.push_back(recipe.code);
    std::size_t sources = 0;
    std::size_t told = 0;
    for (const char* folder : {"/problems", "/testdata/submissions"}) {
        const fs::path root = GRADER_SOURCE_DIR + std::string(folder);
        for (const std::string& name : files_beneath(root)) {
            const auto recipe = std::ranges::find_if(
                recipes, [&](const runner::Recipe& one) { return one.detected && one.is_source(name); });
            if (recipe == recipes.end() || contains(ascii_lower(name), "helper")) continue;
            const std::optional<std::string> guess = runner::guess_language(read_file(root / name), codes);
            EXPECT_EQ(guess.value_or(recipe->code), recipe->code) << name;
            ++sources;
            told += guess ? 1U : 0U;
        }
    }
    EXPECT_GT(told, sources * 9 / 10);
    EXPECT_EQ(runner::guess_language("x = 1", codes), std::nullopt);
    EXPECT_EQ(runner::guess_language("print(input())", {"c", "pypy3"}), "pypy3");
    EXPECT_EQ(runner::guess_language("print(input())", {"c", "java"}), std::nullopt);
}

}  // namespace grader::testing
