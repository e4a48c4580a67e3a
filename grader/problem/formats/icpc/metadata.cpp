#include "problem/formats/icpc/metadata.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/text.hpp"
#include "problem/formats/icpc/domjudge_settings.hpp"
#include "problem/formats/icpc/settings_keys.hpp"
#include "problem/formats/settings.hpp"

namespace grader::problem {
namespace {

const Words limit_keys = {"time_limit",
                          "memory",
                          "output",
                          "code",
                          "compilation_time",
                          "compilation_memory",
                          "validation_time",
                          "validation_memory",
                          "validation_output",
                          "validation_passes",
                          "time_multipliers",
                          "time_multiplier",
                          "time_safety_margin",
                          "time_resolution"};

void read_limits(const Yaml& yaml, Package& package, Diagnostics& diagnostics) {
    Limits& limits = package.problem.limits;
    Timing& timing = package.timing;
    yaml.check_keys(limit_keys, diagnostics);
    yaml["time_multipliers"].check_keys({"ac_to_time_limit", "time_limit_to_tle"}, diagnostics);
    refuse_both(yaml["time_multiplier"], yaml["time_multipliers"]["ac_to_time_limit"], diagnostics);
    refuse_both(yaml["time_safety_margin"], yaml["time_multipliers"]["time_limit_to_tle"], diagnostics);
    const auto read_time = [&](const char* key, Duration& limit) {
        if (yaml.has(key)) diagnostics.attempt([&] { limit = yaml[key].seconds(); });
    };
    const auto read_size = [&](const char* key, auto& limit, Bytes unit) {
        if (yaml.has(key)) diagnostics.attempt([&] { limit = yaml[key].size_in(unit); });
    };
    const auto read_margin = [&](const Yaml& value, double& margin) {
        if (value) diagnostics.attempt([&] { margin = value.number(1, 1000); });
    };
    read_time("time_limit", limits.time);
    read_size("memory", limits.memory, MiB);
    read_size("output", limits.output, MiB);
    read_size("code", limits.code, KiB);
    read_time("compilation_time", limits.compilation.time);
    read_size("compilation_memory", limits.compilation.memory, MiB);
    read_time("validation_time", limits.validation.time);
    read_size("validation_memory", limits.validation.memory, MiB);
    read_size("validation_output", limits.validation.output, MiB);
    package.states_memory_limit = yaml.has("memory");
    timing.is_given = static_cast<bool>(yaml["time_limit"]);
    read_time("time_resolution", timing.resolution);
    read_margin(yaml["time_multiplier"], timing.lower_margin);
    read_margin(yaml["time_safety_margin"], timing.upper_margin);
    read_margin(yaml["time_multipliers"]["ac_to_time_limit"], timing.lower_margin);
    read_margin(yaml["time_multipliers"]["time_limit_to_tle"], timing.upper_margin);
}

/// Reads the problem's kind. Depending on the format's version, words such as "interactive" are under the key
/// `type` or `validation`, in a list or separated by spaces.
void read_kind(const Yaml& yaml, Problem& problem, Metadata& metadata) {
    const Words types = {"pass-fail", "scoring", "interactive", "multi-pass", "submit-answer"};
    const Words validations = {"default", "custom", "score", "interactive", "multi-pass"};
    for (const auto& [key, known] : {std::pair{"type", types}, {"validation", validations}}) {
        for (const std::string& word : yaml[key].words()) {
            if (std::ranges::count(known, word) == 0)
                yaml[key].fail(fmt::format("{} cannot be {}", key, in_quotes(word)), suggestion(word, known));
            if (word == "scoring") problem.is_scored = true;
            if (word == "interactive") metadata.is_interactive = true;
            if (word == "custom" || word == "default") metadata.has_custom_validator = word == "custom";
            if (word != "multi-pass") continue;
            const Yaml passes = yaml["limits"]["validation_passes"];
            problem.max_passes = passes ? static_cast<int>(passes.integer(2, 10'000)) : 2;
        }
    }
    const bool submits_answers = std::ranges::count(yaml["type"].words(), "submit-answer") > 0;
    if (submits_answers && (metadata.is_interactive || problem.max_passes > 1))
        yaml["type"].fail("a submit-answer problem cannot be interactive or multi-pass", "keep one");
    problem.task_type = task_type_for(metadata.is_interactive, problem.max_passes > 1, submits_answers);
    if (problem.is_scored && std::ranges::count(yaml["type"].words(), "pass-fail") > 0)
        yaml["type"].fail("a problem cannot be both pass-fail and scoring", "keep one");
    if (!problem.is_scored && std::ranges::count(yaml["validation"].words(), "score") > 0)
        yaml["validation"].fail("a validator's score has no effect in a pass-fail problem",
                                "add \"type: scoring\", or remove \"score\"");
    metadata.validation = yaml[yaml["validation"] ? "validation" : "type"];
    metadata.validator_flags = yaml["validator_flags"];
}

/// Reads the section that the legacy ICPC format calls `grading`, and the drafts of 2025-09 call `scoring`.
void read_grading(const Yaml& grading, Package& package, Diagnostics& diagnostics) {
    const Words of_groups = {"accept_score", "reject_score", "range", "on_reject"};
    Words known = of_groups;
    known.insert(known.end(), {"objective", "show_test_data_groups"});
    grading.check_keys(known, diagnostics);
    for (const std::string& key : of_groups) {
        // The value "first_error" changes nothing, because stopping at the first error is the default.
        if (!grading[key] || grading[key].text() == "first_error") continue;
        diagnostics.add(grading[key].diagnostic(Severity::error, key + " is not read here",
                                                "set it in data/testdata.yaml"));
    }
    if (const Yaml objective = grading["objective"])
        package.minimises = objective.choice({"min", "max"}) == "min";
    if (const Yaml shows = grading["show_test_data_groups"])
        package.remarks.push_back(shows.diagnostic(Severity::warning, "show_test_data_groups is not used"));
}

void read_version(const Yaml& version, Package& package, Metadata& metadata, Diagnostics& diagnostics) {
    const Words known = {"legacy", "legacy-icpc",   "2023-07-draft", "2023-07",
                         "draft",  "2025-09-draft", "2025-09"};
    if (version && std::ranges::count(known, version.text()) == 0) {
        diagnostics.add(version.diagnostic(Severity::error,
                                           "the version " + in_quotes(version.text()) + " is unknown",
                                           suggestion(version.text(), known)));
    }
    if (!version || version.text().starts_with("legacy")) return;
    metadata.is_modern = true;
    package.problem.checkers_see_submission = true;
    package.timing = {.lower_margin = 2, .upper_margin = 1.5};
    package.problem.allows_file_writing = false;
}

void check_problem_keys(const Yaml& yaml, Diagnostics& diagnostics) {
    const Words vital = {"problem_format_version",
                         "type",
                         "limits",
                         "languages",
                         "allow_file_writing",
                         "constants",
                         "validation",
                         "validator_flags",
                         "grading",
                         "scoring",
                         "input_file",
                         "output_file",
                         "communication",
                         "two_steps"};
    Words harmless = {"name",       "uuid",    "version",      "credits",       "author",  "source",
                      "source_url", "license", "rights_owner", "embargo_until", "keywords"};
    for (const std::string& key : limit_keys) {
        if (!yaml.has(key)) continue;
        harmless.push_back(key);
        diagnostics.add(yaml[key].diagnostic(Severity::error, in_quotes(key) + " has no effect here",
                                             "indent it beneath \"limits:\""));
    }
    Diagnostics found;
    yaml.check_keys(vital, harmless, found);
    for (Diagnostic unknown : found.all()) {
        if (speaks_of_judging(unknown.message)) unknown.severity = Severity::error;
        diagnostics.add(std::move(unknown));
    }
}

/// Reads grader's own keys, which describe the olympiad tasks that the ICPC formats cannot.
void read_own_keys(const Yaml& yaml, Problem& problem, const Metadata& metadata, Diagnostics& diagnostics) {
    for (const auto& [key, name] :
         {std::pair{"input_file", &problem.input_file}, {"output_file", &problem.output_file}}) {
        *name = stream_file_name(yaml[key]);
        if (!name->empty() && metadata.is_interactive)
            yaml[key].fail("an interactive problem uses standard input and output",
                           fmt::format("remove {}", key));
    }
    if (!problem.output_file.empty()) problem.allows_file_writing = true;
    if (yaml["two_steps"] && yaml["two_steps"].boolean()) {
        if (problem.task_type != "batch")
            yaml["two_steps"].fail("two_steps cannot be combined with the problem's type", "keep one");
        problem.task_type = "two-steps";
    }
    const Yaml talk = yaml["communication"];
    if (!talk) return;
    if (problem.task_type != "interactive")
        talk.fail("communication needs a problem whose type is interactive, and not multi-pass");
    talk.check_keys({"processes", "passes_paths", "adds_times"}, diagnostics);
    problem.task_type = "communication";
    problem.channels = {
        static_cast<unsigned>(talk["processes"].integer(1, runner::max_communicating_processes)),
        talk["passes_paths"] && talk["passes_paths"].boolean(),
        !talk["adds_times"] || talk["adds_times"].boolean()};
}

void read_problem_yaml(const Yaml& yaml, Package& package, Metadata& metadata, Diagnostics& diagnostics) {
    read_version(yaml["problem_format_version"], package, metadata, diagnostics);
    Problem& problem = package.problem;
    diagnostics.attempt([&] { read_kind(yaml, problem, metadata); });
    diagnostics.attempt([&] { read_limits(yaml["limits"], package, diagnostics); });
    diagnostics.attempt([&] { package.constants = Constants(yaml["constants"]); });
    if (yaml["allow_file_writing"]) problem.allows_file_writing = yaml["allow_file_writing"].boolean();
    diagnostics.attempt([&] { read_own_keys(yaml, problem, metadata, diagnostics); });
    problem.languages = yaml["languages"].words();
    if (problem.languages == Words{"all"}) problem.languages.clear();
    refuse_both(yaml["grading"]["objective"], yaml["scoring"]["objective"], diagnostics);
    for (const char* key : {"grading", "scoring"}) read_grading(yaml[key], package, diagnostics);
    if (const Yaml passes = yaml["limits"]["validation_passes"]; passes && problem.max_passes == 1)
        diagnostics.add(passes.diagnostic(Severity::warning, "validation_passes has no effect",
                                          "add \"multi-pass\" to the problem's type"));
    for (const char* key : {"name", "uuid"}) {
        if (metadata.is_modern && !yaml[key])
            package.remarks.push_back(
                yaml.diagnostic(Severity::warning, fmt::format("has no {}", key), "add one"));
    }
}

}  // namespace

Metadata read_metadata(Package& package, Diagnostics& diagnostics) {
    Metadata metadata;
    if (const fs::path path = package.root / "problem.yaml"; fs::exists(path)) {
        diagnostics.attempt([&] {
            const Yaml yaml = Yaml::load(path);
            check_problem_keys(yaml, diagnostics);
            read_problem_yaml(yaml, package, metadata, diagnostics);
        });
    }
    diagnostics.attempt([&] { read_domjudge_settings(package, diagnostics); });
    return metadata;
}

}  // namespace grader::problem
