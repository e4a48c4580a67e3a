#include <fmt/core.h>

#include <algorithm>

#include "authoring/export.hpp"
#include "base/text.hpp"
#include "report/json.hpp"

namespace grader {
namespace {

/// By what the source of its checker or interactor says.
bool may_give_points(const Problem& problem) {
    std::vector<Submission> judges = problem.checkers;
    if (problem.interactor) judges.push_back(*problem.interactor);
    return std::ranges::any_of(judges, [](const Submission& judge) {
        return std::ranges::any_of(std::array{"quitp", "_pc", "points", "partially"}, [&](const char* sign) {
            return contains(judge.files.front().content, sign);
        });
    });
}

/// Polygon's and a plain folder's tests, arranged as the ICPC formats want them.
Problem rearranged(Problem problem) {
    const bool gives_points = problem.protocol == Protocol::testlib && may_give_points(problem);
    for (TestGroup& group : problem.groups) {
        if (group.aggregation == Aggregation::min && !gives_points)
            group.aggregation = Aggregation::pass_fail;
    }
    // A group holds either tests or groups.
    TestGroup loose{"loose", 0, Aggregation::sum, 0};
    const bool has_groups = problem.groups.size() > 1;
    for (TestCase& test : problem.tests) {
        if (gives_points && test.full_marks) test.output_validator_arguments = {test.full_marks->to_string()};
        if (!has_groups || test.group != 0) continue;
        test.group = problem.groups.size();
        loose.max_score = *loose.max_score + test.max_score.value_or(0);
    }
    if (std::ranges::count(problem.tests, problem.groups.size(), &TestCase::group) > 0)
        problem.groups.push_back(loose);
    Rational total;
    for (const TestGroup& group : problem.groups) total = total + group.max_score.value_or(0);
    if (has_groups) problem.groups.front().max_score = total;
    return problem;
}

class DataExporter {
public:
    DataExporter(const Package& package, const Problem& problem, ExportFormat format, Export& result)
        : keeps_names_(package.format == Format::legacy || package.format == Format::modern),
          problem_(keeps_names_ ? problem : rearranged(problem)),
          format_(format),
          result_(result),
          most_(max_test_scores(problem_)) {}

    void run() {
        bool among_samples = !keeps_names_;
        for (std::size_t index = 0; index < problem_.tests.size(); ++index) {
            const TestCase& test = problem_.tests[index];
            const std::string number =
                fmt::format("{:0{}}", index + 1, std::to_string(problem_.tests.size()).size());
            among_samples = among_samples && test.is_sample;
            if (among_samples) add_test(test, "sample/" + number);
            // Samples have no points, and "secret" must not be left empty.
            if (!among_samples || problem_.is_scored || index + 1 == problem_.tests.size())
                add_test(test, keeps_names_ ? test.name : folder_of(test.group) + "/" + number);
        }
        for (std::size_t index = 0; problem_.is_scored && index < problem_.groups.size(); ++index)
            add_group(index);
        if (problem_.is_scored && !is_modern() &&
            problem_.groups.front().aggregation != Aggregation::legacy) {
            settings_[""] += "on_reject: continue\ngrader_flags: first_error ignore_sample\n";
        }
        for (const auto& [folder, flags] : legacy_flags_) settings_[folder] += flags;
        for (const auto& [folder, text] : settings_)
            result_.add(fs::path("data") / folder / (is_modern() ? "test_group.yaml" : "testdata.yaml"),
                        text);
    }

private:
    bool is_modern() const { return format_ == ExportFormat::modern; }

    /// Other formats' tests go beneath "secret", with numbers that keep their order.
    std::string folder_of(std::size_t group) const {
        if (keeps_names_) return problem_.groups[group].name;
        if (group == 0) return "secret";
        std::size_t place = 1;
        for (std::size_t other = 1; other < problem_.groups.size(); ++other)
            place += comes_before(other, group) ? 1 : 0;
        return fmt::format("secret/group{:0{}}", place, std::to_string(problem_.groups.size()).size());
    }

    /// Only the tests in no group can be out of order, since a group follows those that it requires.
    bool comes_before(std::size_t one, std::size_t other) const {
        const auto rank = [&](std::size_t group) {
            return problem_.groups[group].name == "loose" && problem_.tests.front().group == group ? 0
                                                                                                   : group;
        };
        return rank(one) < rank(other);
    }

    void add_test(const TestCase& test, const std::string& name) {
        if (test.is_static) {
            if (is_modern()) {
                settings_[folder_of(test.group)] += fmt::format(
                    "static_validation_score: {}\nstatic_validator_args: {}\n",
                    test.max_score ? test.max_score->to_string() : "pass-fail", yaml_list(test.arguments));
            }
            return;
        }
        const std::string path = "data/" + name;
        result_.files[path + ".in"] = {test.input};
        result_.files[path + ".ans"] = {test.answer};
        for (const char* ending :
             {".out", ".interaction", ".in.download", ".ans.download", ".in.statement", ".ans.statement"}) {
            const fs::path beside = fs::path(test.input.path()).replace_extension(ending);
            if (keeps_names_ && fs::exists(beside)) result_.files[path + ending] = {DataFile(beside)};
        }
        if (is_modern()) return add_modern_settings(test, path);
        if (!test.arguments.empty() || !test.files.empty())
            result_.losses.insert("a test's arguments and files");
        const auto for_all = test.input_validator_arguments.find("");
        const std::string flags = fmt::format(
            "output_validator_flags: {}\ninput_validator_flags: {}\n",
            quoted_value(join(test.output_validator_arguments, " ")),
            quoted_value(for_all == test.input_validator_arguments.end() ? "" : join(for_all->second, " ")));
        if (legacy_flags_.emplace(fs::path(name).parent_path(), flags).first->second != flags)
            result_.losses.insert("validator flags that differ within a folder");
    }

    void add_modern_settings(const TestCase& test, const std::string& path) {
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

    /// What each of the group's own tests is worth, if they are all worth the same.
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
        const TestGroup& group = problem_.groups[index];
        if (group.aggregation == Aggregation::legacy && !is_modern()) return add_legacy_group(group);
        if (keeps_names_ && (index == 0 || is_within(group.name, "sample"))) return;
        TestGroup modern = group.aggregation == Aggregation::legacy ? nearest_modern_group(index) : group;
        const std::optional<Rational> each =
            modern.aggregation == Aggregation::pass_fail ? std::nullopt : worth_of_tests(index);
        if (!modern.max_score && each)
            modern.max_score = *each * std::ranges::count(problem_.tests, index, &TestCase::group);
        std::string& text = settings_[folder_of(index)];
        if (is_modern()) {
            std::vector<std::string> required(group.required.size());
            std::ranges::transform(group.required, required.begin(),
                                   [&](std::size_t other) { return folder_of(other); });
            if (modern.max_score && contains(modern.max_score->to_string(), "."))
                result_.losses.insert("a max_score that is no whole number");
            for (const std::size_t other : group.required) {
                if (problem_.groups[other].aggregation != Aggregation::pass_fail)
                    result_.losses.insert("requiring a group that is not pass-fail");
            }
            text += fmt::format(
                "score_aggregation: {}\nmax_score: {}\nrequire_pass: {}\n",
                std::array{"pass-fail", "sum", "min"}.at(static_cast<std::size_t>(modern.aggregation)),
                modern.max_score ? modern.max_score->to_string() : "unbounded", yaml_list(required));
            return;
        }
        if (!group.required.empty()) result_.losses.insert("groups that require others");
        if (!problem_.compares_by_default() && modern.aggregation != Aggregation::pass_fail)
            result_.losses.insert("a checker's score multipliers, if it writes any");
        const bool is_sum = modern.aggregation == Aggregation::sum;
        text += fmt::format("on_reject: {}\ngrader_flags: first_error {}\naccept_score: {}\n",
                            is_sum ? "continue" : "break", is_sum ? "sum" : "min",
                            (is_sum ? each : modern.max_score).value_or(0).to_double());
    }

    void add_legacy_group(const TestGroup& group) {
        const LegacyGrading& legacy = group.legacy;
        std::string& text = settings_[group.name];
        text +=
            fmt::format("on_reject: {}\ngrading: {}\ngrader_flags: {}\naccept_score: {}\nreject_score: {}\n",
                        legacy.breaks_on_reject ? "break" : "continue",
                        legacy.is_custom ? "custom" : "default", quoted_value(join(legacy.flags, " ")),
                        legacy.accept_score.to_double(), legacy.reject_score.to_double());
        // DOMjudge refuses an infinite end.
        const bool is_domjudge = format_ == ExportFormat::domjudge;
        if (group.max_score || (legacy.min_score && !is_domjudge)) {
            text += fmt::format("range: {} {}\n",
                                legacy.min_score ? legacy.min_score->to_string()
                                : is_domjudge    ? "0"
                                                 : "-inf",
                                group.max_score ? group.max_score->to_string() : "inf");
        }
        const bool samples_count =
            std::ranges::count(problem_.groups.front().legacy.flags, "ignore_sample") == 0;
        if (is_domjudge && group.name == "sample" && samples_count && legacy.accept_score != 0)
            result_.losses.insert("points for the samples");
    }

    TestGroup nearest_modern_group(std::size_t index) const {
        TestGroup group = problem_.groups[index];
        const auto has = [&](const char* flag) { return std::ranges::count(group.legacy.flags, flag) > 0; };
        result_.losses.insert(
            "the legacy graders' verdicts: a submission that fails a test is no longer accepted");
        if (group.legacy.is_custom || has("avg") || has("max") || group.legacy.reject_score != 0)
            result_.losses.insert("the grading of " + group.name);
        group.aggregation = has("min") ? Aggregation::min : Aggregation::sum;
        const auto tests = std::ranges::count(problem_.tests, index, &TestCase::group);
        if (tests > 0 && problem_.compares_by_default())
            group.max_score = group.legacy.accept_score * (has("min") ? 1 : tests);
        return group;
    }

    bool keeps_names_;
    Problem problem_;
    ExportFormat format_;
    Export& result_;
    std::vector<std::optional<Rational>> most_;
    /// By folder.
    std::map<std::string, std::string> settings_;
    std::map<std::string, std::string> legacy_flags_;
};

}  // namespace

void export_data(const Package& package, const Problem& problem, ExportFormat format, Export& result) {
    DataExporter(package, problem, format, result).run();
    if (!package.validator_tests.empty()) result.omissions.insert("the validators' own tests");
}

}  // namespace grader
