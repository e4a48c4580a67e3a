#include "judge/exercise/reserved_names.hpp"

#include <algorithm>

#include "judge/exercise/builder.hpp"
#include "runner/language/tokens.hpp"

namespace grader::judge {
namespace {

/// Joins each line that ends in a backslash to the next, as the preprocessor does.
std::string without_splices(std::string_view source) {
    return replace_all(replace_all(source, "\\\r\n", ""), "\\\n", "");
}

bool starts_with_any(std::string_view name, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
}

bool is_used_by_tests(std::string_view name, const problem::Exercise& exercise) {
    return std::ranges::any_of(exercise.given, [&](const File& file) {
        return is_test_source(exercise, file) &&
               std::ranges::count(runner::code_tokens(file.content), name) > 0;
    });
}

bool is_reserved_macro(std::string_view name, const problem::Exercise& exercise) {
    if (contains(" if else switch do while try catch throw return Catch testing ",
                 " " + std::string(name) + " "))
        return true;
    if (starts_with_any(
            name, {"Unity", "UNITY_", "CATCH_", "INTERNAL_CATCH", "TWOBLUECUBES", "GTEST_", "GOOGLETEST_"}))
        return true;
    // A student may well have a macro CHECK or TEST_MODE, which does no harm unless the tests use that name.
    return starts_with_any(name, {"TEST", "RUN_TEST", "REQUIRE", "CHECK", "EXPECT_", "ASSERT_", "FAIL",
                                  "SECTION", "assert"}) &&
           is_used_by_tests(name, exercise);
}

}  // namespace

std::optional<std::string> reserved_macro_in(std::string_view source, const problem::Exercise& exercise) {
    const std::string spliced = without_splices(source);
    const std::vector<std::string_view> tokens = runner::code_tokens(spliced);
    for (std::size_t index = 1; index < tokens.size(); ++index) {
        const bool is_macro = tokens[index - 1] == "define" || tokens[index - 1] == "undef";
        if (is_macro && is_reserved_macro(tokens[index], exercise)) return std::string(tokens[index]);
    }
    return std::nullopt;
}

std::optional<std::string> reserved_name_in(std::string_view source, const problem::Exercise& exercise) {
    const std::string spliced = without_splices(source);
    const std::vector<std::string_view> tokens = runner::code_tokens(spliced);
    const auto has = [&](std::string_view name) { return std::ranges::count(tokens, name) > 0; };
    Words names = {"TEST_PASS", "TEST_PASS_MESSAGE", "TEST_ABORT", "AbortFrame"};
    // These names may be the student's own, unless the framework's namespace is used too.
    if (exercise.framework == "catch2")
        names = has("Catch") ? Words{"TestFailureException", "AssertionHandler", "BinaryExpr", "compareEqual",
                                     "getResultCapture"}
                             : Words();
    if (exercise.framework == "gtest")
        names = has("testing") ? Words{"AssertionException", "AssertHelper", "AssertionResult",
                                       "ScopedFakeTestPartResultReporter", "UnitTest"}
                               : Words();
    const auto used = std::ranges::find_if(names, has);
    return used != names.end() ? std::optional(*used) : std::nullopt;
}

}  // namespace grader::judge
