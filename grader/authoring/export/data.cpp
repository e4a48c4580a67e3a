#include <fmt/core.h>

#include <algorithm>

#include "authoring/export/export.hpp"
#include "authoring/export/layout.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "judge/judge.hpp"
#include "problem/compare/prompts.hpp"

namespace grader::authoring {
namespace {

class DataExporter {
public:
    DataExporter(const problem::Package& package, const problem::Problem& problem, ExportFormat format,
                 Export& result)
        : keeps_names_(package.conventions.has_sample_and_secret),
          layout_(lay_out_tests(problem, keeps_names_)),
          problem_(layout_.problem),
          format_(format),
          result_(result),
          most_(problem::max_test_scores(problem_)) {}

    std::string run() {
        for (std::size_t index = 0; index < problem_.groups.size(); ++index)
            result_.group_folders[problem_.groups[index].name] = folder_of(index);
        for (const auto& [test, name] : layout_.samples) add_test(test, name);
        for (std::size_t index = 0; index < problem_.tests.size(); ++index)
            add_test(problem_.tests[index], layout_.test_names[index]);
        for (std::size_t index = 0; problem_.is_scored && index < problem_.groups.size(); ++index)
            add_group(index);
        if (problem_.is_scored && !is_modern() &&
            problem_.groups.front().aggregation != problem::Aggregation::legacy)
            add_legacy_root();
        std::string common_flags = add_legacy_flags();
        for (const auto& [folder, text] : settings_)
            result_.add(fs::path("data") / folder / (is_modern() ? "test_group.yaml" : "testdata.yaml"),
                        text);
        return common_flags;
    }

private:
    bool is_modern() const { return format_ == ExportFormat::modern; }

    const std::string& folder_of(std::size_t group) const { return layout_.group_folders[group]; }

    void add_legacy_root() {
        std::string& text = settings_[""] += "on_reject: continue\ngrader_flags: first_error ignore_sample\n";
        if (const std::optional<Rational> best = problem::best_score_of(problem_))
            text += fmt::format("range: 0 {}\n", best->to_double());
        // The sample group gets flags of its own, because problemtools refuses a group that inherits
        // ignore_sample.
        if (has_samples_) settings_["sample"] += "grader_flags: first_error\naccept_score: 0\n";
    }

    /// Writes the validators' flags for the legacy ICPC format. Flags that all tests share are returned as a
    /// line for problem.yaml, which is the only place where DOMjudge reads flags.
    std::string add_legacy_flags() {
        std::set<std::string> kinds;
        for (const auto& [folder, flags] : legacy_flags_) kinds.insert(flags.output);
        const bool has_input_flags =
            std::ranges::any_of(legacy_flags_, [](const auto& entry) { return !entry.second.input.empty(); });
        for (const auto& [folder, flags] : legacy_flags_) {
            if (kinds.size() > 1)
                settings_[folder] += "output_validator_flags: " + quoted_value(flags.output) + "\n";
            if (has_input_flags)
                settings_[folder] += "input_validator_flags: " + quoted_value(flags.input) + "\n";
        }
        const bool is_domjudge = format_ == ExportFormat::domjudge;
        if (is_domjudge && kinds.size() > 1)
            result_.losses.insert("validator flags that differ between tests");
        if (kinds.size() != 1 || kinds.begin()->empty()) return "";
        if (is_domjudge && problem_.interactor) result_.losses.insert("flags for an interactor");
        return "validator_flags: " + quoted_value(*kinds.begin()) + "\n";
    }

    void add_test(const problem::TestCase& test, const std::string& name) {
        if (test.is_static) {
            if (is_modern()) {
                settings_[folder_of(test.group)] += fmt::format(
                    "static_validation_score: {}\nstatic_validator_args: {}\n",
                    test.max_score ? test.max_score->to_string() : "pass-fail", yaml_list(test.arguments));
            }
            return;
        }
        const std::string path = "data/" + name;
        result_.test_names[test.name] = name;
        has_samples_ = has_samples_ || is_within(name, "sample");
        if (judge::takes_answers(problem_) && fs::path(name).filename() != fs::path(test.name).filename())
            result_.losses.insert("the tests' names, which the submitted answers must have");
        result_.files[path + ".in"] = {test.input};
        result_.files[path + ".ans"] = {test.answer};
        for (const char* ending :
             {".out", ".interaction", ".in.download", ".ans.download", ".in.statement", ".ans.statement"}) {
            const fs::path beside = fs::path(test.input.path()).replace_extension(ending);
            if (keeps_names_ && fs::exists(beside))
                result_.files[path + ending] = {problem::DataFile(beside)};
        }
        if (is_modern()) return add_modern_settings(test, path);
        if (!test.arguments.empty() || !test.files.empty())
            result_.losses.insert("a test's arguments and files");
        const auto for_all = test.input_validator_arguments.find("");
        const LegacyFlags flags{
            join(test.output_validator_arguments, " "),
            for_all == test.input_validator_arguments.end() ? "" : join(for_all->second, " ")};
        if (split_words(flags.output) != test.output_validator_arguments)
            result_.losses.insert("a validator's argument that holds a space");
        const LegacyFlags& first = legacy_flags_.emplace(fs::path(name).parent_path(), flags).first->second;
        if (first.output != flags.output)
            result_.losses.insert("validator flags that differ within a folder");
        if (first.input != flags.input ||
            test.input_validator_arguments.size() > test.input_validator_arguments.count(""))
            result_.omissions.insert("input validator flags for one test or one validator");
    }

    void add_modern_settings(const problem::TestCase& test, const std::string& path) {
        std::string text;
        if (!test.arguments.empty()) text += "args: " + yaml_list(test.arguments) + "\n";
        if (!test.output_validator_arguments.empty())
            text += "output_validator_args: " + yaml_list(test.output_validator_arguments) + "\n";
        std::vector<std::string> by_name;
        by_name.reserve(test.input_validator_arguments.size());
        for (const auto& [name, words] : test.input_validator_arguments)
            by_name.push_back((name.empty() ? "" : quoted_value(name) + ": ") + yaml_list(words));
        if (!by_name.empty())
            text += "input_validator_args: " +
                    (by_name[0].starts_with('[') ? by_name[0] : "{" + join(by_name, ", ") + "}") + "\n";
        if (!text.empty()) result_.add(path + ".yaml", text);
        if (!test.files.empty()) result_.add(path + ".files", read_tree(test.files));
    }

    /// Returns what each test directly in the group is worth. Tests that differ in their points are recorded
    /// in Export::losses.
    std::optional<Rational> worth_of_tests(std::size_t group) const {
        std::optional<Rational> worth;
        for (std::size_t index = 0; index < most_.size(); ++index) {
            if (problem_.tests[index].group != group || problem_.tests[index].is_static) continue;
            if (worth && worth != most_[index])
                result_.losses.insert("tests of one group that differ in their points");
            worth = most_[index];
        }
        return worth;
    }

    void add_group(std::size_t index) {
        const problem::TestGroup& group = problem_.groups[index];
        if (group.aggregation == problem::Aggregation::legacy && !is_modern()) return add_legacy_group(index);
        if (keeps_names_ && (index == 0 || is_within(group.name, "sample"))) return;

        problem::TestGroup modern =
            group.aggregation == problem::Aggregation::legacy ? nearest_modern_group(index) : group;
        if (modern.aggregation == problem::Aggregation::product ||
            modern.aggregation == problem::Aggregation::max) {
            result_.losses.insert(modern.aggregation == problem::Aggregation::max
                                      ? "a group that scores its best test"
                                      : "a group that multiplies its tests' shares");
            modern.aggregation = problem::Aggregation::min;
        }
        const std::optional<Rational> each =
            modern.aggregation == problem::Aggregation::pass_fail ? std::nullopt : worth_of_tests(index);
        if (!modern.max_score && each)
            modern.max_score = *each * std::ranges::count(problem_.tests, index, &problem::TestCase::group);
        std::string& text = settings_[folder_of(index)];
        if (is_modern()) {
            std::vector<std::string> required(group.required.size());
            std::ranges::transform(group.required, required.begin(),
                                   [&](std::size_t other) { return folder_of(other); });
            if (modern.max_score && contains(modern.max_score->to_string(), "."))
                result_.losses.insert("a max_score that is no whole number");
            for (const std::size_t other : group.required) {
                if (problem_.groups[other].aggregation != problem::Aggregation::pass_fail)
                    result_.losses.insert("requiring a group that is not pass-fail");
            }
            text += fmt::format(
                "score_aggregation: {}\nmax_score: {}\nrequire_pass: {}\n",
                std::array{"pass-fail", "sum", "min"}.at(static_cast<std::size_t>(modern.aggregation)),
                modern.max_score ? modern.max_score->to_string() : "unbounded", yaml_list(required));
            return;
        }
        text += legacy_grading_for(index, modern, each);
    }

    /// Returns the legacy settings that score a group as the ICPC 2025-09 format does. The legacy format
    /// gives a score only to an accepted submission, so a group that sums its parts is set to be accepted if
    /// any part is.
    std::string legacy_grading_for(std::size_t index, const problem::TestGroup& group,
                                   const std::optional<Rational>& each) const {
        if (!group.required.empty()) result_.losses.insert("groups that require others");
        if (!problem_.compares_by_default() && group.aggregation != problem::Aggregation::pass_fail)
            result_.losses.insert("a checker's score multipliers, if it writes any");
        const bool has_groups = std::ranges::count(problem_.groups, index, &problem::TestGroup::parent) > 0;
        if (group.aggregation == problem::Aggregation::pass_fail && has_groups)
            result_.losses.insert("a pass-fail group that holds other groups");
        if (group.aggregation != problem::Aggregation::sum)
            return fmt::format("on_reject: break\ngrader_flags: first_error min\naccept_score: {}\n",
                               group.max_score.value_or(0).to_double());
        // If a test's points have no exact decimal form, each test gets the group's maximum and the group
        // takes the average. Three tests of 33.333333 would not add up to 100, but the average of three times
        // 100 is exact.
        bool takes_average =
            each && group.max_score && !has_groups && Rational::parse(each->to_string()) != each;
        for (std::size_t test = 0; takes_average && test < problem_.tests.size(); ++test) {
            if (problem_.tests[test].group == index)
                takes_average = fs::path(layout_.test_names[test]).parent_path() == folder_of(index);
        }
        return fmt::format(
            "on_reject: continue\ngrader_flags: first_error accept_if_any_accepted {}\naccept_score: {}\n",
            takes_average ? "avg" : "sum", (takes_average ? group.max_score : each).value_or(0).to_double());
    }

    void add_legacy_group(std::size_t index) {
        const problem::TestGroup& group = problem_.groups[index];
        const problem::LegacyGrading& legacy = group.legacy;
        std::string& text = settings_[folder_of(index)];
        text +=
            fmt::format("on_reject: {}\ngrading: {}\ngrader_flags: {}\naccept_score: {}\nreject_score: {}\n",
                        legacy.breaks_on_reject ? "break" : "continue",
                        legacy.is_custom ? "custom" : "default", quoted_value(join(legacy.flags, " ")),
                        legacy.accept_score.to_double(), legacy.reject_score.to_double());
        // DOMjudge refuses a range with an infinite end.
        const bool is_domjudge = format_ == ExportFormat::domjudge;
        if (group.max_score || (legacy.min_score && !is_domjudge)) {
            text += fmt::format("range: {} {}\n",
                                legacy.min_score ? legacy.min_score->to_string()
                                : is_domjudge    ? "0"
                                                 : "-inf",
                                group.max_score ? group.max_score->to_string() : "inf");
        }
    }

    problem::TestGroup nearest_modern_group(std::size_t index) const {
        problem::TestGroup group = problem_.groups[index];
        const auto has = [&](const char* flag) { return std::ranges::count(group.legacy.flags, flag) > 0; };
        result_.losses.insert(
            "the legacy graders' verdicts: a submission that fails a test is no longer accepted");
        if (group.legacy.is_custom || has("avg") || has("max") || group.legacy.reject_score != 0)
            result_.losses.insert("the grading of " + group.name);
        group.aggregation = has("min") ? problem::Aggregation::min : problem::Aggregation::sum;
        const auto tests = std::ranges::count(problem_.tests, index, &problem::TestCase::group);
        if (tests > 0 && problem_.compares_by_default())
            group.max_score = group.legacy.accept_score * (has("min") ? 1 : tests);
        return group;
    }

    struct LegacyFlags {
        std::string output;
        std::string input;
    };

    bool keeps_names_;
    TestLayout layout_;
    const problem::Problem& problem_;
    bool has_samples_ = false;
    ExportFormat format_;
    Export& result_;
    std::vector<std::optional<Rational>> most_;
    /// Maps a folder to the text of its settings file.
    std::map<std::string, std::string> settings_;
    std::map<std::string, LegacyFlags> legacy_flags_;
};

}  // namespace

std::string export_data(const problem::Package& package, const problem::Problem& problem, ExportFormat format,
                        Export& result) {
    if (!package.validator_tests.empty()) result.omissions.insert("the validators' own tests");
    return DataExporter(package, problem, format, result).run();
}

}  // namespace grader::authoring
