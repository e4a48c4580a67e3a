#include "judge/exercise/test_includes.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "runner/language/file_tree.hpp"
#include "runner/language/tokens.hpp"

namespace grader::judge {

bool is_framework_file(const File& file) {
    const std::string name = runner::file_name_of(file.name);
    return name == "catch.hpp" || name.starts_with("catch_amalgamated.") || name == "unity.c" ||
           name == "unity.h" || name == "unity_internals.h" || name == "unity_config.h";
}

Files files_that_tests_see(const Files& files, const Files& given) {
    Files seen;
    Files others;
    for (const File& file : files) (find_file(given, file.name) != nullptr ? seen : others).push_back(file);
    for (std::size_t index = 0; index < seen.size(); ++index) {
        const auto mentioned = std::ranges::partition(others, [&](const File& other) {
            return !contains(seen[index].content, runner::file_name_of(other.name));
        });
        std::ranges::move(mentioned, std::back_inserter(seen));
        others.erase(mentioned.begin(), mentioned.end());
    }
    return seen;
}

std::string leading_includes(const std::string& source, const Files& files) {
    std::string lines;
    bool has_framework = false;
    const std::vector<std::string_view> tokens = runner::code_tokens(source);
    for (auto token = tokens.begin(); tokens.end() - token > 2 && *token == "#";) {
        std::string_view line(token[1].end(), std::string_view(source).end());
        line = trim(line.substr(0, line.find('\n')));
        const bool is_include = token[1] == "include" && (line.starts_with('<') || line.starts_with('"'));
        if (!is_include && !(token[1] == "undef" && line.starts_with("CATCH_CONFIG_"))) break;
        if (is_include) {
            const std::string_view quoted = line.substr(0, line.find_first_of("\">", 1) + 1);
            const std::string header =
                quoted.size() > 2 ? std::string(quoted.substr(1, quoted.size() - 2)) : "";
            const auto may_be_meant = [&](const File& file) {
                return !is_framework_file(file) &&
                       runner::file_name_of(file.name) == runner::file_name_of(header);
            };
            if (header.empty() || std::ranges::any_of(files, may_be_meant)) break;
            has_framework = has_framework || header.starts_with("gtest/") || header.starts_with("gmock/") ||
                            contains(header, "catch");
            lines.append("#include ").append(quoted).push_back('\n');
        }
        token = std::find_if(token + 2, tokens.end(),
                             [&](std::string_view next) { return next.begin() >= line.end(); });
    }
    return has_framework ? lines : "";
}

}  // namespace grader::judge
