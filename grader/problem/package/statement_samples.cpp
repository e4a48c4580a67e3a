#include "base/encoding.hpp"
#include "base/text.hpp"
#include "problem/package/statement_source.hpp"

namespace grader::problem {
namespace {

/// Finds the files that say how one sample is shown.
struct SampleFiles {
    const Package& package;
    std::string name;
    /// The test is null for a sample that is only shown, and never judged.
    const TestCase* test = nullptr;

    std::optional<std::string> side_file(const std::string& ending) const {
        const auto planned = package.plan.tests.find(name);
        if (planned != package.plan.tests.end() && planned->second.given.contains(ending))
            return planned->second.given.at(ending);
        if (package.plan.only_shown.contains(name + ending)) return package.plan.only_shown.at(name + ending);
        const fs::path path = package.data / (name + ending);
        return fs::is_regular_file(path) ? std::optional(decode_text(read_file(path))) : std::nullopt;
    }

    std::optional<Sample> read() const {
        if (std::optional<std::string> interaction = side_file(".interaction"))
            return Sample{.interaction = std::move(interaction), .name = name};
        std::optional<std::string> input = side_file(".in.statement");
        std::optional<std::string> output = side_file(".ans.statement");
        if (!output) output = side_file(".out");
        if (!input && test != nullptr && test->input.exists()) input = test->input.read().view();
        if (!output && test != nullptr && test->answer.exists()) output = test->answer.read().view();
        if (!input) return std::nullopt;
        return Sample{.input = *input, .output = output.value_or(""), .name = name};
    }
};

}  // namespace

std::vector<Sample> samples_of(const Package& package, const Problem& problem) {
    std::map<std::string, const TestCase*, decltype(&natural_less)> tests(natural_less);
    for (const TestCase& test : problem.tests) {
        if (test.is_sample && !test.is_static) tests[test.name] = &test;
    }
    if (package.conventions.has_sample_and_secret) {
        std::vector<std::string> names;
        for (const fs::path& path : entries_of(package.data / "sample"))
            names.push_back("sample/" + path.filename().native());
        for (const auto& [name, content] : package.plan.only_shown) {
            if (is_within(name, "sample")) names.push_back(name);
        }
        for (const std::string& name : names) {
            for (const std::string_view ending : {".interaction", ".in.statement"}) {
                if (name.ends_with(ending))
                    tests.emplace(name.substr(0, name.size() - ending.size()), nullptr);
            }
        }
    }
    std::vector<Sample> samples;
    for (const auto& [name, test] : tests) {
        if (std::optional<Sample> sample = SampleFiles{package, name, test}.read())
            samples.push_back(std::move(*sample));
    }
    return samples;
}

}  // namespace grader::problem
