#include "judge/exercise/unity_runner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/json.hpp"
#include "runner/language/tokens.hpp"

namespace grader::judge {

Words add_unity_suite(File& source, std::size_t number, std::vector<UnitySuite>& suites) {
    if (!contains(source.content, "unity.h")) return {};
    const std::vector<std::string_view> tokens = runner::code_tokens(source.content);
    if (std::ranges::count(tokens, "main") == 0) {
        std::string calls;
        for (std::size_t index = 1; index + 1 < tokens.size(); ++index) {
            const std::string call = fmt::format("RUN_TEST({});", tokens[index]);
            if (tokens[index - 1] == "void" && tokens[index].starts_with("test") &&
                tokens[index + 1] == "(" && !contains(calls, call))
                calls += call;
        }
        if (calls.empty()) return {};
        source.content +=
            fmt::format("\nint main(void) {{ UNITY_BEGIN(); {} return UNITY_END(); }}\n", calls);
    }
    suites.push_back({source.name, number});
    return {fmt::format("-DsetUp=set_up_{}", number), fmt::format("-DtearDown=tear_down_{}", number)};
}

std::string unity_suite_table(const std::vector<UnitySuite>& suites) {
    std::string declarations;
    std::string calls;
    for (const auto& [file, number] : suites) {
        declarations += fmt::format(
            "int main_of_tests_{0}(int, char**);\n"
            "__attribute__((weak)) void set_up_{0}(void), tear_down_{0}(void);\n",
            number);
        calls += fmt::format("run({1}, main_of_tests_{0}, set_up_{0}, tear_down_{0});\n", number,
                             quoted_value(file));
    }
    return fmt::format(
        "{}void grader_each_suite(void run(const char*, int (*)(int, char**), void (*)(void), void "
        "(*)(void))) {{\n{}}}\n",
        declarations, calls);
}

}  // namespace grader::judge
