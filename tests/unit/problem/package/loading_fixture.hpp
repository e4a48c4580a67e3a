#pragma once

#include <algorithm>
#include <map>

#include "problem/package/package.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {

class Loading : public ::testing::Test {
protected:
    using Texts = std::map<std::string, std::string>;

    problem::Package load(const std::string& name = "p") {
        return problem::load_package(files.path(name), warnings);
    }
    std::string refusal() {
        return refusal_of([&] { load(); });
    }

    void add_test(const std::string& name) const {
        files.write("p/" + name + ".in", "1\n");
        files.write("p/" + name + ".ans", "1\n");
    }

    /// Makes the package "p" anew, with one test and these files.
    void lay_out(const std::string& test, const Texts& texts) {
        fs::remove_all(files.path("p"));
        warnings = {};
        add_test(test);
        for (const auto& [name, text] : texts) files.write("p/" + name, text);
    }

    static std::vector<std::string> names_of(const problem::Package& package) {
        std::vector<std::string> names(package.problem.tests.size());
        std::ranges::transform(package.problem.tests, names.begin(), &problem::TestCase::name);
        return names;
    }

    static std::string text_of(const std::vector<Diagnostic>& diagnostics) {
        std::string text;
        for (const Diagnostic& diagnostic : diagnostics) text += to_string(diagnostic) + "\n";
        return text;
    }

    TestFolder files;
    Diagnostics warnings;
};

}  // namespace grader::testing
