#include "package/test_tree.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "package/data_files.hpp"
#include "package/examples.hpp"
#include "package/group_settings.hpp"

namespace grader {
namespace {

class TreeBuilder {
public:
    TreeBuilder(Package& package, const Metadata& metadata, const std::set<std::string>& files,
                Diagnostics& diagnostics)
        : package_(package),
          problem_(package.problem),
          files_(files),
          diagnostics_(diagnostics),
          common_flags_(read_comparison_flags(metadata.validator_flags, problem_)) {
        const auto is_modern = [](const std::string& file) { return file.ends_with("test_group.yaml"); };
        is_legacy_ = package.format == Format::legacy && std::ranges::none_of(files, is_modern) &&
                     package.plan.settings.empty();
        // Packages in the drafts often keep the legacy settings.
        for (const std::string& file : files) {
            is_legacy_ = is_legacy_ || (file.ends_with("testdata.yaml") &&
                                        contains(read_file(package.data / file), "grader_flags"));
        }
        scores_as_domjudge_ = is_legacy_ && problem_.is_scored && is_made_for_domjudge(package.root);
    }

    void build(const std::vector<TestFiles>& tests) {
        if (problem_.is_scored) problem_.groups.front().aggregation = Aggregation::sum;
        if (problem_.is_scored && package_.format == Format::plain) problem_.groups.front().max_score = 100;
        problem_.tests.reserve(tests.size());
        std::set<fs::path> unvisited = folders_with_settings();
        const auto visit_folders_before = [&](const fs::path& test) {
            while (!unvisited.empty() && (test.empty() || *unvisited.begin() < test))
                folder(unvisited.extract(unvisited.begin()).value());
        };
        for (const TestFiles& files : tests) {
            visit_folders_before(files.name);
            const std::string top = split(files.name, '/').front();
            if (package_.format == Format::plain || top == "sample" || top == "secret") {
                problem_.tests.push_back(read_test(files));
            } else {
                const DataFile output = files_.contains(files.name + ".out")
                                            ? DataFile(package_.data / (files.name + ".out"))
                                            : DataFile();
                package_.validator_tests.push_back(
                    {read_test(files), output, top.starts_with("valid_output")});
            }
        }
        visit_folders_before("");
    }

private:
    /// Those that may hold a static validation test, and no other.
    std::set<fs::path> folders_with_settings() const {
        std::set<fs::path> folders;
        const auto add = [&](const fs::path& file) {
            if (problem_.static_validator && file.filename() == "test_group.yaml")
                folders.insert(file.parent_path());
        };
        for (const std::string& file : files_) add(file);
        for (const auto& [file, settings] : package_.plan.settings) add(file);
        return folders;
    }

    /// What the tests of a folder start from.
    struct Folder {
        std::size_t group = 0;
        TestCase defaults{};
    };

    TestCase read_test(const TestFiles& files) {
        const Folder& parent = folder(fs::path(files.name).parent_path());
        TestCase test = parent.defaults;
        test.name = files.name;
        test.group = parent.group;
        const std::string lower = ascii_lower(files.name);
        test.is_sample = package_.format == Format::plain
                             ? lower.starts_with("sample") || lower.starts_with("example")
                             : is_within(files.name, "sample");
        if (!files.input.empty()) test.input = open_data_file(package_.data / files.input, diagnostics_);
        if (!files.answer.empty()) test.answer = open_data_file(package_.data / files.answer, diagnostics_);
        const auto inner = files_.lower_bound(test.name + ".files/");
        if (inner != files_.end() && inner->starts_with(test.name + ".files/"))
            test.files = package_.data / (test.name + ".files");
        diagnostics_.attempt([&] {
            apply_arguments(settings_in(test.name + ".yaml").value_or(Yaml()), common_flags_, problem_, test);
        });
        return test;
    }

    std::optional<Yaml> settings_in(const std::string& file) const {
        const auto filled_in = [&](const std::string& text) {
            return Yaml::parse(with_constants(text, package_.constants), package_.data / file);
        };
        std::optional<Yaml> settings;
        if (const auto planned = package_.plan.settings.find(file); planned != package_.plan.settings.end()) {
            settings = package_.constants.empty() ? planned->second : filled_in(planned->second.dump());
        } else if (files_.contains(file) && file != "problem.yaml") {
            // A constant without quotes is no YAML until it is replaced.
            settings = package_.constants.empty() ? Yaml::load(package_.data / file)
                                                  : filled_in(decode_text(read_file(package_.data / file)));
        }
        if (settings) check_settings_keys(*settings, diagnostics_);
        return settings;
    }

    const Folder& folder(const fs::path& name) {
        if (const auto known = folders_.find(name); known != folders_.end()) return known->second;
        Folder made = name.empty() ? Folder{0, {.name = "", .output_validator_arguments = common_flags_}}
                                   : folder(name.parent_path());
        diagnostics_.attempt([&] {
            std::optional<Yaml> settings = settings_in(name / "test_group.yaml");
            if (!settings) settings = settings_in(name / "testdata.yaml");
            apply_arguments(settings.value_or(Yaml()), common_flags_, problem_, made.defaults);
            const bool is_judged = name.empty() || is_within(name, "sample") || is_within(name, "secret");
            if (package_.format == Format::plain || !is_judged ||
                (name.has_parent_path() && !settings && !is_legacy_))
                return;
            made.group = add_group(name, made.group, settings.value_or(Yaml()));
        });
        return folders_[name] = std::move(made);
    }

    void grade_as_legacy(const Yaml& settings, TestGroup& group) const {
        read_legacy_grading(settings, group, problem_);
        if (!scores_as_domjudge_) return;
        // DOMjudge goes by the first failure, never counts the samples, and gives a group's accept_score
        // once, for passing all its tests.
        group.legacy.flags.insert(group.legacy.flags.begin(), "first_error");
        if (!group.parent) group.legacy.flags.emplace_back("ignore_sample");
        if (settings["accept_score"] && !settings["grader_flags"]) group.legacy.flags.emplace_back("min");
    }

    std::size_t add_group(const std::string& name, std::size_t parent, const Yaml& settings) {
        if (name.empty()) {
            if (problem_.is_scored && is_legacy_) grade_as_legacy(settings, problem_.groups.front());
            return 0;
        }
        TestGroup group{name, parent};
        if (problem_.is_scored && is_legacy_) {
            group.legacy = problem_.groups[parent].legacy;
            group.max_score = problem_.groups[parent].max_score;
            grade_as_legacy(settings, group);
        } else if (problem_.is_scored) {
            group = read_modern_group(group, settings, problem_, package_.data / name / "test_group.yaml");
        } else {
            for (const char* key : {"max_score", "score_aggregation", "require_pass"}) {
                if (settings[key])
                    package_.remarks.push_back(settings[key].diagnostic(
                        Severity::warning, std::string(key) + " has no effect in a pass-fail problem",
                        "add \"type: scoring\" to problem.yaml"));
            }
        }
        problem_.groups.push_back(std::move(group));
        if (const Yaml score = settings["static_validation_score"]) {
            if (!problem_.static_validator)
                score.fail("the problem has no static validator", "put it in static_validator/");
            TestCase test{name + "/static-validation", problem_.groups.size() - 1, DataFile(Blob()),
                          DataFile(Blob()), settings["static_validator_args"].words()};
            test.max_score = Rational::parse(score.text());
            test.is_static = true;
            problem_.tests.push_back(std::move(test));
        }
        return problem_.groups.size() - 1;
    }

    Package& package_;
    Problem& problem_;
    const std::set<std::string>& files_;
    Diagnostics& diagnostics_;
    std::vector<std::string> common_flags_;
    bool is_legacy_ = false;
    bool scores_as_domjudge_ = false;
    std::map<fs::path, Folder> folders_;
};

}  // namespace

void build_test_tree(Package& package, const Metadata& metadata, const std::vector<TestFiles>& tests,
                     const std::set<std::string>& files, Diagnostics& diagnostics) {
    TreeBuilder(package, metadata, files, diagnostics).build(tests);
}

}  // namespace grader
