#include "package/test_tree.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/text.hpp"
#include "compare/compare.hpp"
#include "package/data_files.hpp"

namespace grader {
namespace {

const std::vector<std::string> test_keys = {"args", "input_validator_args", "output_validator_args"};
const std::vector<std::string> group_keys = {"args",      "input_validator_args", "output_validator_args",
                                             "max_score", "score_aggregation",    "require_pass"};
const std::vector<std::string> descriptive_keys = {"input_visualizer_args", "output_visualizer_args",
                                                   "full_feedback", "hint", "description"};

class TreeBuilder {
public:
    TreeBuilder(Package& package, const std::set<std::string>& files, Diagnostics& diagnostics)
        : package_(package), problem_(package.problem), files_(files), diagnostics_(diagnostics) {}

    void build(const std::vector<TestFiles>& tests) {
        if (problem_.is_scored) problem_.groups.front().aggregation = Aggregation::sum;
        if (problem_.is_scored && is_plain()) problem_.groups.front().max_score = 100;
        for (const std::string& file : files_) {
            if (contains(file, ".files/") || fs::path(file).filename() == "testdata.yaml") {
                diagnostics_.error(package_.data / file, 0,
                                   "grader cannot judge a problem that has this file");
            }
        }
        for (const TestFiles& test : tests) add_test(test);
    }

private:
    /// What the tests of a folder start from.
    struct Folder {
        std::size_t group = 0;
        TestCase defaults{};
    };

    bool is_plain() const { return package_.data == package_.root; }

    void add_test(const TestFiles& files) {
        const Folder& parent = folder(fs::path(files.name).parent_path());
        TestCase test = parent.defaults;
        test.name = files.name;
        test.group = parent.group;
        if (!files.input.empty()) test.input = open_data_file(package_.data / files.input, diagnostics_);
        if (!files.answer.empty()) test.answer = open_data_file(package_.data / files.answer, diagnostics_);
        diagnostics_.attempt([&] {
            const Yaml settings = settings_in(test.name + ".yaml");
            settings.check_keys(test_keys, descriptive_keys, diagnostics_);
            apply(settings, test);
        });
        problem_.tests.push_back(std::move(test));
    }

    Yaml settings_in(const std::string& file) const {
        if (const auto planned = package_.plan.settings.find(file); planned != package_.plan.settings.end())
            return planned->second;
        return files_.contains(file) && !(is_plain() && file == "problem.yaml")
                   ? Yaml::load(package_.data / file)
                   : Yaml();
    }

    const Folder& folder(const fs::path& name) {
        if (const auto known = folders_.find(name); known != folders_.end()) return known->second;
        Folder made = name.empty() ? Folder() : folder(name.parent_path());
        const std::string file = name / "test_group.yaml";
        diagnostics_.attempt([&] {
            const Yaml settings = settings_in(file);
            settings.check_keys(group_keys, descriptive_keys, diagnostics_);
            apply(settings, made.defaults);
            const bool is_group =
                !name.has_parent_path() || files_.contains(file) || package_.plan.settings.contains(file);
            if (name.empty() || !is_group || is_plain()) return;
            problem_.groups.push_back(read_group(name, made.group, settings));
            made.group = problem_.groups.size() - 1;
        });
        return folders_[name] = std::move(made);
    }

    void apply(const Yaml& settings, TestCase& test) const {
        if (settings.has("args")) test.arguments = settings["args"].words();
        if (settings.has("input_validator_args")) {
            const Yaml arguments = settings["input_validator_args"];
            test.input_validator_arguments.clear();
            if (!arguments.is_map()) test.input_validator_arguments[""] = arguments.words();
            for (const auto& [name, words] :
                 arguments.is_map() ? arguments.entries() : std::vector<Yaml::Entry>()) {
                test.input_validator_arguments[name.text()] = words.words();
            }
        }
        if (!settings.has("output_validator_args")) return;
        const Yaml flags = settings["output_validator_args"];
        test.output_validator_arguments = flags.words();
        try {
            if (!problem_.checker) CompareOptions::parse(test.output_validator_arguments);
        } catch (const InputError& error) {
            flags.fail(error.diagnostics().front().message, error.diagnostics().front().hint);
        }
    }

    TestGroup read_group(const std::string& name, std::size_t parent, const Yaml& settings) const {
        TestGroup group{name, parent};
        if (!problem_.is_scored || name == "sample") return group;
        if (name == "secret") group = {name, parent, Aggregation::sum, 100};
        if (const Yaml kind = settings["score_aggregation"]) {
            const std::string& word = kind.choice({"pass-fail", "sum", "min"});
            group.aggregation = word == "sum"   ? Aggregation::sum
                                : word == "min" ? Aggregation::min
                                                : Aggregation::pass_fail;
        }
        if (const Yaml most = settings["max_score"]) {
            group.max_score = Rational::parse(most.text());
            if (group.max_score ? *group.max_score < 0 : most.text() != "unbounded") {
                most.fail("max_score must be a number that is not negative, or \"unbounded\"");
            }
        }
        if (group.aggregation == Aggregation::pass_fail && !group.max_score) {
            throw InputError(package_.data / name / "test_group.yaml", "a pass-fail group needs a max_score",
                             "add \"max_score: POINTS\"");
        }
        for (const std::string& required : settings["require_pass"].texts()) {
            const auto found = std::ranges::find(problem_.groups, required, &TestGroup::name);
            if (found == problem_.groups.end() || is_within(name, required)) {
                settings["require_pass"].fail(
                    in_quotes(required) + " is not a group that comes before this one",
                    "name one like \"sample\" or \"secret/group1\"");
            }
            group.required.push_back(static_cast<std::size_t>(found - problem_.groups.begin()));
        }
        return group;
    }

    Package& package_;
    Problem& problem_;
    const std::set<std::string>& files_;
    Diagnostics& diagnostics_;
    std::map<fs::path, Folder> folders_;
};

}  // namespace

void build_test_tree(Package& package, const std::vector<TestFiles>& tests,
                     const std::set<std::string>& files, Diagnostics& diagnostics) {
    TreeBuilder(package, files, diagnostics).build(tests);
}

}  // namespace grader
