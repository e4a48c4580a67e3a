#include "package/icpc_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/display.hpp"
#include "base/text.hpp"
#include "compare/compare.hpp"
#include "package/data_files.hpp"
#include "package/manifest.hpp"

namespace grader {
namespace {

const std::vector<std::string> test_keys = {"args", "input_validator_args", "output_validator_args"};
const std::vector<std::string> group_keys = {"args",      "input_validator_args", "output_validator_args",
                                             "max_score", "score_aggregation",    "require_pass"};
const std::vector<std::string> descriptive_keys = {"input_visualizer_args", "output_visualizer_args",
                                                   "full_feedback", "hint", "description"};

class DataReader {
public:
    DataReader(Package& package, Diagnostics& diagnostics)
        : package_(package), problem_(package.problem), diagnostics_(diagnostics) {}

    void read() {
        list_files();
        if (problem_.is_scored) problem_.groups.front().aggregation = Aggregation::sum;
        std::set<fs::path> names;
        for (const std::string& file : files_) {
            if (file.ends_with(".in")) names.insert(stem_of(file));
            check_file(file);
        }
        for (const auto& [name, recipe] : package_.plan.tests) names.insert(name);
        for (const fs::path& name : names) add_test(name);
    }

private:
    /// What the tests of a folder start from.
    struct Folder {
        std::size_t group = 0;
        TestCase defaults{};
    };

    static std::string stem_of(const std::string& file) { return file.substr(0, file.rfind('.')); }

    void list_files() {
        for (const std::string top : {"sample", "secret"}) {
            for (const std::string& name : files_beneath(package_.data / top))
                files_.insert(top + "/" + name);
        }
        // What `generate` once made, and would now remove, is no test any more.
        const std::vector<std::string> outdated =
            Manifests::read(package_.root, package_.data).outdated_files(package_.data, package_.plan);
        for (const std::string& file : outdated) files_.erase(file);
    }

    void check_file(const std::string& file) {
        if (file.ends_with(".ans") && !files_.contains(stem_of(file) + ".in") &&
            !package_.plan.tests.contains(stem_of(file))) {
            diagnostics_.warning(package_.data / file, 0, "has no input beside it, so it is not a test",
                                 "add the input, or remove it");
        }
        if (contains(file, ".files/") || file.ends_with("/testdata.yaml")) {
            diagnostics_.error(package_.data / file, 0, "grader cannot judge a problem that has this file");
        }
    }

    void add_test(const fs::path& name) {
        const Folder& parent = folder(name.parent_path());
        TestCase test = parent.defaults;
        test.name = name;
        test.group = parent.group;
        const auto open = [&](const std::string& file) {
            return files_.contains(file) ? open_data_file(package_.data / file, diagnostics_) : DataFile();
        };
        test.input = open(test.name + ".in");
        test.answer = open(test.name + ".ans");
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
        const bool exists =
            files_.contains(file) || (file == "test_group.yaml" && fs::exists(package_.data / file));
        return exists ? Yaml::load(package_.data / file) : Yaml();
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
            if (name.empty() || !is_group) return;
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
    Diagnostics& diagnostics_;
    /// Relative to data/.
    std::set<std::string> files_;
    std::map<fs::path, Folder> folders_;
};

}  // namespace

void read_icpc_data(Package& package, Diagnostics& diagnostics) {
    DataReader(package, diagnostics).read();
}

}  // namespace grader
