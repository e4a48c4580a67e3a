#include "problem/formats/icpc/group_settings.hpp"

#include <algorithm>
#include <set>

#include "base/display.hpp"
#include "base/text.hpp"
#include "problem/compare/compare.hpp"

namespace grader::problem {
namespace {

/// Returns the value under the 2025-09 key `NAME_args`, or else under the older key `NAME_flags`.
std::optional<Yaml> arguments_for(const Yaml& settings, const std::string& name) {
    for (const std::string& key : {name + "_args", name + "_flags"}) {
        if (settings.has(key)) return settings[key];
    }
    return std::nullopt;
}

Rational read_any_score(const Yaml& value) {
    const std::optional<Rational> points = Rational::parse(value.text());
    if (!points) value.fail(in_quotes(value.text()) + " is no score", "write a number");
    return *points;
}

}  // namespace

std::vector<std::string> read_comparison_flags(const Yaml& flags, const Problem& problem) {
    if (flags.is_map()) {
        Diagnostics unknown;
        flags.check_keys({"name", "flags"}, unknown);
        unknown.throw_if_errors();
        if (problem.checkers.size() > 1)
            flags.fail("chooses one of several output validators, but all of them would be run",
                       "merge them into one, and give it flags");
    }
    std::vector<std::string> words = (flags.is_map() ? flags["flags"] : flags).words();
    try {
        if (problem.compares_by_default()) CompareOptions::parse(words);
    } catch (const InputError& error) {
        flags.fail(error.diagnostics().front().message, error.diagnostics().front().hint);
    }
    return words;
}

void apply_arguments(const Yaml& settings, const std::vector<std::string>& common_flags,
                     const Problem& problem, TestCase& test) {
    if (settings.has("args")) test.arguments = settings["args"].words();
    if (const std::optional<Yaml> arguments = arguments_for(settings, "input_validator")) {
        auto& by_name = test.input_validator_arguments = {};
        if (!arguments->is_map()) {
            by_name[""] = arguments->words();
        } else if (arguments->has("name") && arguments->has("flags")) {
            by_name[(*arguments)["name"].text()] = (*arguments)["flags"].words();
        } else {
            for (const auto& [name, words] : arguments->entries()) by_name[name.text()] = words.words();
        }
    }
    if (const std::optional<Yaml> flags = arguments_for(settings, "output_validator")) {
        test.output_validator_arguments = common_flags;
        std::ranges::copy(read_comparison_flags(*flags, problem),
                          std::back_inserter(test.output_validator_arguments));
    }
}

TestGroup read_modern_group(TestGroup group, const Yaml& settings, const Problem& problem,
                            const fs::path& place) {
    if (group.name == "sample") return group;
    if (group.name == "secret") group = {group.name, group.parent, Aggregation::sum, 100};
    const Yaml draft = settings["scoring"];
    if (const Yaml kind = draft["aggregation"] ? draft["aggregation"] : settings["score_aggregation"]) {
        const std::string& word = kind.choice({"pass-fail", "sum", "min"});
        group.aggregation = word == "sum"   ? Aggregation::sum
                            : word == "min" ? Aggregation::min
                                            : Aggregation::pass_fail;
    }
    if (const Yaml most = draft["score"] ? draft["score"] : settings["max_score"]) {
        group.max_score = most.text() == "unbounded" ? std::nullopt : std::optional(read_any_score(most));
    }
    if (group.aggregation == Aggregation::pass_fail && !group.max_score)
        throw InputError(place, "a pass-fail group needs a max_score", "add \"max_score: POINTS\"");
    const Yaml requirements = draft["require_pass"] ? draft["require_pass"] : settings["require_pass"];
    const std::vector<std::string> names = requirements.texts();
    for (const std::string& required : std::set(names.begin(), names.end())) {
        const auto found = std::ranges::find(problem.groups, required, &TestGroup::name);
        // A package without samples meets this requirement.
        if (found == problem.groups.end() && required == "sample") continue;
        if (found == problem.groups.end() || is_within(group.name, required)) {
            requirements.fail(in_quotes(required) + " is not a group that comes before this one",
                              R"(name one like "sample" or "secret/group1")");
        }
        group.required.push_back(static_cast<std::size_t>(found - problem.groups.begin()));
    }
    return group;
}

void check_subtask_points(Package& package, Diagnostics& diagnostics) {
    struct Parts {
        /// The sum of the parts' maximum scores is unset if some subtask has no maximum.
        std::optional<Rational> points = 0;
        bool has_subtasks = false;
        /// Whether no subtask can give a partial score. A right submission then earns the whole sum.
        bool is_all_or_nothing = true;
        const TestCase* loose_test = nullptr;
    };
    const Problem& problem = package.problem;
    std::vector<Parts> parts(problem.groups.size());
    for (const TestGroup& group : problem.groups) {
        if (!group.parent) continue;
        Parts& above = parts[*group.parent];
        above.has_subtasks = true;
        above.points =
            above.points && group.max_score ? std::optional(*above.points + *group.max_score) : std::nullopt;
        if (group.aggregation != Aggregation::pass_fail && !problem.compares_by_default())
            above.is_all_or_nothing = false;
    }
    for (const TestCase& test : problem.tests) {
        Parts& own = parts[test.group];
        if (!test.is_static && own.loose_test == nullptr) own.loose_test = &test;
        if (own.points && test.max_score) own.points = *own.points + *test.max_score;
    }
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const TestGroup& group = problem.groups[index];
        const Parts& own = parts[index];
        if (group.aggregation != Aggregation::sum || !group.max_score || !own.has_subtasks) continue;
        const fs::path place = package.data / group.name;
        if (own.loose_test != nullptr) {
            diagnostics.error(
                place, 0,
                "has subtasks, but the test " + in_quotes(own.loose_test->name) + " is in none of them",
                "move it into a subtask, or give its folder a test_group.yaml with a max_score");
        } else if (own.points && *own.points != *group.max_score) {
            const std::string message = "is worth " + group.max_score->to_string() +
                                        " points, but its subtasks add up to " + own.points->to_string();
            const std::string hint = "correct their max_score, or set max_score in the test_group.yaml here";
            if (*own.points > *group.max_score && own.is_all_or_nothing) {
                diagnostics.error(place, 0, message, hint);
            } else {
                package.remarks.push_back({Severity::warning, place, 0, message, hint});
            }
        }
    }
}

void read_legacy_grading(const Yaml& settings, TestGroup& group, const Problem& problem) {
    LegacyGrading& legacy = group.legacy;
    group.aggregation = Aggregation::legacy;
    if (settings["on_reject"])
        legacy.breaks_on_reject = settings["on_reject"].choice({"break", "continue"}) == "break";
    if (settings["grading"]) legacy.is_custom = settings["grading"].choice({"default", "custom"}) == "custom";
    if (settings["grading"] && legacy.is_custom && !problem.custom_grader)
        settings["grading"].fail("the problem has no grader of its own", "put it in graders/");
    if (settings.has("grader_flags")) legacy.flags = settings["grader_flags"].words();
    const std::vector<std::string> known = {
        "no_errors", "worst_error", "first_error", "always_accept", "sum",
        "avg",       "min",         "max",         "ignore_sample", "accept_if_any_accepted"};
    for (const std::string& flag :
         legacy.is_custom ? std::vector<std::string>() : settings["grader_flags"].words()) {
        if (std::ranges::count(known, flag) == 0)
            settings["grader_flags"].fail("the default grader has no flag " + in_quotes(flag),
                                          suggestion(flag, known));
    }
    // The default grader implements ignore_sample by keeping only a group's last part, which at the root is
    // "secret". In any other group, the flag would drop all but the last test.
    if (group.parent) std::erase(legacy.flags, "ignore_sample");
    if (settings["accept_score"]) legacy.accept_score = read_any_score(settings["accept_score"]);
    if (settings["reject_score"]) legacy.reject_score = read_any_score(settings["reject_score"]);
    if (const Yaml range = settings["range"]) {
        const std::vector<std::string> ends = range.words();
        if (ends.size() != 2) range.fail("range must be two numbers", "write \"range: 0 100\"");
        // A limit such as "inf" does not parse as a number, and so sets no bound.
        for (const std::string& end : ends) {
            if (!Rational::parse(end) && !contains(ascii_lower(end), "inf"))
                range.fail(in_quotes(end) + " is no score", "write \"range: 0 100\"");
        }
        legacy.min_score = Rational::parse(ends[0]);
        group.max_score = Rational::parse(ends[1]);
    }
}

}  // namespace grader::problem
