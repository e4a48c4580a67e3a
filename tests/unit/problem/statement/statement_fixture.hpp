#pragma once

#include "problem/statement/statement.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {

/// Sets up a package "p" with two samples, a secret test, a constant and a figure, but no statement yet.
class StatementTest : public ::testing::Test {
protected:
    StatementTest() {
        files.write("p/problem.yaml",
                    "problem_format_version: 2025-09\nname: {en: Plain, sv: Enkel}\n"
                    "constants: {most: {value: 1000, tex: 10^3}}\n");
        for (const std::string name : {"sample/1", "sample/2", "secret/1"}) {
            files.write("p/data/" + name + ".in", name + " in\n");
            files.write("p/data/" + name + ".ans", name + " ans\n");
        }
        files.write("p/statement/dot.png", "\x89PNG\r\n");
    }

    /// Returns the statement's HTML, or "" if there is none to show. Sets `warnings`.
    std::string rendered(const std::string& package_name = "p") {
        Diagnostics of_loading;
        const problem::Package package = problem::load_package(files.path(package_name), of_loading);
        Diagnostics found;
        const std::optional<Html> html = problem::render_statement(
            package, problem::samples_of(package, package.problem), executor, found, {});
        EXPECT_FALSE(found.has_errors());
        warnings.clear();
        for (const Diagnostic& warning : found.all()) warnings += to_string(warning) + "\n";
        return html.value_or(Html()).markup;
    }

    std::string markdown(std::string_view text) {
        files.write("p/statement/problem.en.md", text);
        return rendered();
    }

    std::string latex(std::string_view text) {
        files.write("p/statement/problem.en.tex", text);
        return rendered();
    }

    TestFolder files;
    runner::Host host;
    runner::Cache cache{files.path("cache")};
    runner::Executor executor{host, cache, 1};
    std::string warnings;
};

inline auto HasInOrder(const std::vector<std::string>& parts) {
    return ::testing::Truly([parts](const std::string& text) {
        std::size_t place = 0;
        for (const std::string& part : parts) place = text.find(part, place);
        return place != std::string::npos;
    });
}

}  // namespace grader::testing
