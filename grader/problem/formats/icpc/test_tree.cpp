#include "problem/formats/icpc/test_tree.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "problem/formats/icpc/examples.hpp"
#include "problem/formats/icpc/group_settings.hpp"
#include "problem/formats/icpc/settings_keys.hpp"
#include "problem/package/test_files.hpp"

namespace grader::problem {
namespace {

constexpr std::size_t max_scored_groups = 1000;

class TreeBuilder {
public:
    TreeBuilder(Package& package, const Metadata& metadata, const std::set<std::string>& files,
                Diagnostics& diagnostics)
        : package_(package),
          problem_(package.problem),
          files_(files),
          diagnostics_(diagnostics),
          common_flags_(read_comparison_flags(metadata.validator_flags, problem_)) {
        is_legacy_ = has_legacy_settings(metadata.is_modern);
        scores_as_domjudge_ = is_legacy_ && problem_.is_scored && is_made_for_domjudge(package.root);
    }

    void build(const std::vector<TestFiles>& tests) {
        if (problem_.is_scored) problem_.groups.front().aggregation = Aggregation::sum;
        problem_.tests.reserve(tests.size());
        std::set<fs::path> unvisited = folders_with_settings();
        const auto visit_folders_before = [&](const fs::path& test) {
            while (!unvisited.empty() && (test.empty() || *unvisited.begin() < test))
                folder(unvisited.extract(unvisited.begin()).value());
        };
        for (const TestFiles& files : tests) {
            visit_folders_before(files.name);
            const std::string top = split(files.name, '/').front();
            if (!has_groups() || top == "sample" || top == "secret") {
                problem_.tests.push_back(read_test(files, true));
            } else {
                const DataFile output = files_.contains(files.name + ".out")
                                            ? DataFile(package_.data / (files.name + ".out"))
                                            : DataFile();
                package_.validator_tests.push_back(
                    {read_test(files, false), output, top.starts_with("valid_output")});
            }
        }
        visit_folders_before("");
        line_ends_.report(diagnostics_);
        // The sums are checked only if there was no error, because a group that could not be read would make
        // them wrong.
        if (problem_.is_scored && !is_legacy_ && !diagnostics_.has_errors())
            check_subtask_points(package_, diagnostics_);
    }

private:
    /// Without sample/ and secret/, all tests are judged and their folders make no groups.
    bool has_groups() const { return package_.conventions.has_sample_and_secret; }

    /// Returns whether the groups are scored by the legacy ICPC format's keys. The format's version does not
    /// determine that: packages in the drafts of ICPC 2025-09 often keep the legacy settings, and a package
    /// with no version may have those of 2025-09.
    bool has_legacy_settings(bool is_modern) const {
        bool has_legacy_keys = false;
        bool has_modern_file = false;
        const auto look_at = [&](const std::string& file, const auto& text_of) {
            has_modern_file = has_modern_file || file.ends_with("test_group.yaml");
            if (!file.ends_with("testdata.yaml")) return;
            const std::string text = text_of();
            has_legacy_keys =
                has_legacy_keys || contains(text, "grader_flags") || contains(text, "accept_score");
        };
        for (const std::string& file : files_)
            look_at(file, [&] { return decode_unicode(read_file(package_.data / file)); });
        for (const auto& planned : package_.plan.settings)
            look_at(planned.first, [&] { return planned.second.dump(); });
        return has_groups() && (has_legacy_keys || (!is_modern && !has_modern_file));
    }

    SettingsOf owner_of_settings(const fs::path& folder) const {
        const bool is_secret = is_within(folder, "secret");
        if (!has_groups() || !(folder.empty() || is_secret || is_within(folder, "sample")))
            return SettingsOf::plain_folder;
        if (!problem_.is_scored) return SettingsOf::pass_fail_group;
        if (is_legacy_) return SettingsOf::legacy_group;
        return is_secret ? SettingsOf::modern_group : SettingsOf::unscored_group;
    }

    /// Limits the total size of the arguments, because each test holds its own copy of the arguments that it
    /// inherits.
    void count_arguments(const TestCase& test) {
        constexpr Bytes bytes_beside_a_word = 32;
        constexpr Bytes max_argument_bytes = 64 * MiB;
        const auto count = [&](const std::vector<std::string>& words) {
            for (const std::string& word : words) argument_bytes_ += bytes_beside_a_word + word.size();
        };
        count(test.arguments);
        count(test.output_validator_arguments);
        for (const auto& [name, words] : test.input_validator_arguments) {
            count({name});
            count(words);
        }
        if (argument_bytes_ > max_argument_bytes)
            throw InputError(package_.data,
                             "gives its tests more than " + format_size(max_argument_bytes) + " of arguments",
                             "move data into files");
    }

    /// Returns the folders that may hold a static validation test. Such a folder is a group even if it has no
    /// other test.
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

    /// Holds the group and the default settings of a folder's tests.
    struct Folder {
        std::size_t group = 0;
        TestCase defaults{};
    };

    TestCase read_test(const TestFiles& files, bool is_judged) {
        const Folder& parent = folder(fs::path(files.name).parent_path());
        TestCase test = parent.defaults;
        test.name = files.name;
        test.group = parent.group;
        test.is_sample = files.is_sample;
        const auto inner = files_.lower_bound(test.name + ".files/");
        if (inner != files_.end() && inner->starts_with(test.name + ".files/"))
            test.files = package_.data / (test.name + ".files");
        diagnostics_.attempt([&] {
            apply_arguments(settings_in(test.name + ".yaml", SettingsOf::test).value_or(Yaml()),
                            common_flags_, problem_, test);
        });
        count_arguments(test);
        // A test of the validators is read unconverted, because it may check how they treat CRLF.
        const bool keeps_bytes = !is_judged || is_about_bytes(test);
        IrregularLineEnds unreported;
        const auto open = [&](const std::string& file) {
            return file.empty() ? DataFile()
                                : open_data_file(package_.data / file, keeps_bytes,
                                                 is_judged ? line_ends_ : unreported, diagnostics_);
        };
        test.input = open(files.input);
        test.answer = open(files.answer);
        return test;
    }

    std::optional<Yaml> settings_in(const std::string& file, SettingsOf owner) {
        const auto filled_in = [&](const std::string& text) {
            return Yaml::parse(with_constants(text, package_.constants, package_.data / file),
                               package_.data / file);
        };
        std::optional<Yaml> settings;
        if (const auto planned = package_.plan.settings.find(file); planned != package_.plan.settings.end()) {
            settings = package_.constants.empty() ? planned->second : filled_in(planned->second.dump());
        } else if (files_.contains(file) && file != "problem.yaml") {
            // Constants are replaced before parsing, because YAML would parse an unquoted {{name}} as nested
            // maps.
            settings = package_.constants.empty() ? Yaml::load(package_.data / file)
                                                  : filled_in(decode_text(read_file(package_.data / file)));
        }
        if (!settings) return settings;
        Diagnostics found;
        check_settings_keys(*settings, owner, found);
        for (const Diagnostic& finding : found.all()) {
            if (finding.severity == Severity::error) {
                diagnostics_.add(finding);
            } else if (remarked_.insert(finding.message).second) {
                package_.remarks.push_back(finding);
            }
        }
        return settings;
    }

    const Folder& folder(const fs::path& name) {
        if (const auto known = folders_.find(name); known != folders_.end()) return known->second;
        Folder made = name.empty() ? Folder{0, {.name = "", .output_validator_arguments = common_flags_}}
                                   : folder(name.parent_path());
        diagnostics_.attempt([&] {
            std::optional<Yaml> settings = settings_in(name / "test_group.yaml", owner_of_settings(name));
            const std::optional<Yaml> older = settings_in(name / "testdata.yaml", owner_of_settings(name));
            if (settings && older)
                throw InputError(package_.data / name / "testdata.yaml",
                                 "would not be read, since a test_group.yaml lies beside it",
                                 "merge the two");
            if (older) settings = older;
            apply_arguments(settings.value_or(Yaml()), common_flags_, problem_, made.defaults);
            const bool is_judged = name.empty() || is_within(name, "sample") || is_within(name, "secret");
            if (!has_groups() || !is_judged || (name.has_parent_path() && !settings && !is_legacy_)) return;
            made.group = add_group(name, made.group, settings.value_or(Yaml()));
        });
        count_arguments(made.defaults);
        return folders_[name] = std::move(made);
    }

    void grade_as_legacy(const Yaml& settings, TestGroup& group) const {
        read_legacy_grading(settings, group, problem_);
        if (!scores_as_domjudge_) return;
        // DOMjudge takes the verdict from the first failure, never counts the samples, and gives a group's
        // accept_score once, for passing all its tests.
        group.legacy.flags.insert(group.legacy.flags.begin(), "first_error");
        if (!group.parent) group.legacy.flags.emplace_back("ignore_sample");
        if (settings["accept_score"] && !settings["grader_flags"]) group.legacy.flags.emplace_back("min");
    }

    std::size_t add_group(const std::string& name, std::size_t parent, const Yaml& settings) {
        if (problem_.is_scored && problem_.groups.size() > max_scored_groups)
            throw InputError(package_.data, fmt::format("has more than {} groups", max_scored_groups));
        if (name.empty()) {
            if (const Yaml score = settings["static_validation_score"])
                score.fail("static_validation_score has no effect here", "move it to data/secret");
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
        }
        problem_.groups.push_back(std::move(group));
        if (const Yaml score = settings["static_validation_score"]) {
            if (!problem_.static_validator)
                score.fail("the problem has no static validator", "put it in static_validator/");
            TestCase test{name + "/static-validation", problem_.groups.size() - 1, DataFile(Blob()),
                          DataFile(Blob()), settings["static_validator_args"].words()};
            test.max_score = Rational::parse(score.text());
            if (!test.max_score && score.text() != "pass-fail")
                score.fail("static_validation_score must be a number, or pass-fail");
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
    Bytes argument_bytes_ = 0;
    IrregularLineEnds line_ends_;
    /// Holds the warnings given so far, so that an unused key is named once however many files have it.
    std::set<std::string> remarked_;
};

}  // namespace

void build_test_tree(Package& package, const Metadata& metadata, const std::vector<TestFiles>& tests,
                     const std::set<std::string>& files, Diagnostics& diagnostics) {
    TreeBuilder(package, metadata, files, diagnostics).build(tests);
}

}  // namespace grader::problem
