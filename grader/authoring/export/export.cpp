#include "authoring/export/export.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "authoring/export/examples.hpp"
#include "authoring/export/portable.hpp"
#include "authoring/export/statements.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "judge/tasks/task_type.hpp"
#include "problem/package/statement_source.hpp"

namespace grader::authoring {
namespace {

/// Derives a UUID from the name, so that exporting again gives the same package.
std::string uuid_from(const std::string& name) {
    const std::string hex = Digest::of(name).hex();
    return fmt::format("{}-{}-8{}-8{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 3),
                       hex.substr(15, 3), hex.substr(18, 12));
}

std::string first_text_in(const Yaml& value) {
    if (value.is_list() && !value.items().empty()) return first_text_in(value.items().front());
    if (!value.is_map()) return value.is_text() ? value.text() : "";
    for (const char* key : {"en", "name", "authors"}) {
        if (value[key]) return first_text_in(value[key]);
    }
    return value.entries().empty() ? "" : first_text_in(value.entries().front().value);
}

std::string descriptive_metadata(const problem::Package& package, bool is_modern) {
    const Yaml old =
        fs::exists(package.root / "problem.yaml") ? Yaml::load(package.root / "problem.yaml") : Yaml();
    std::string text;
    const auto carry = [&](const char* key, const Yaml& value, const std::string& fallback = "") {
        const std::string plain = value ? first_text_in(value) : fallback;
        if (is_modern && value && !value.is_text()) {
            text += fmt::format("{}:\n  {}\n", key, replace_all(trim(value.dump()), "\n", "\n  "));
        } else if (!plain.empty()) {
            text += fmt::format("{}: {}\n", key, quoted_value(plain));
        }
    };
    std::map<std::string, std::string> titles;
    for (const problem::StatementSource& source : package.conventions.has_icpc_statement
                                                      ? std::vector<problem::StatementSource>()
                                                      : problem::find_statements(package))
        titles.emplace(source.language.empty() ? "en" : source.language, source.title);
    Words names;
    for (const auto& [language, title] : titles)
        names.push_back(quoted_value(language) + ": " + quoted_value(title));
    if (is_modern && !names.empty() && !old["name"]) {
        text += "name: {" + join(names, ", ") + "}\n";
    } else {
        carry("name", old["name"], titles.empty() ? package.problem.name : titles.begin()->second);
    }
    carry("uuid", old["uuid"], uuid_from(package.problem.name));
    carry(is_modern ? "credits" : "author", old[old["credits"] ? "credits" : "author"]);
    for (const char* key : {"source", "license", "rights_owner"}) carry(key, old[key]);
    return text;
}

/// Returns the output limit to write, if one is needed. Other judges allow 8 MiB by default, while grader
/// leaves room for twice the answer.
std::optional<Bytes> output_limit_of(const problem::Problem& problem) {
    if (problem.limits.output) return problem.limits.output;
    Bytes room = 0;
    for (const problem::TestCase& test : problem.tests)
        room = std::max(room, std::bit_ceil(2 * test.answer.read().size()));
    return room > 8 * MiB ? std::optional(room) : std::nullopt;
}

std::string limits_metadata(const problem::Package& package, const problem::Problem& problem,
                            bool is_modern) {
    const problem::Limits& limits = package.problem.limits;
    const problem::Timing& timing = package.timing;
    std::string text = fmt::format("limits:\n  memory: {}\n", (limits.memory + MiB - 1) / MiB);
    if (const std::optional<Bytes> output = output_limit_of(problem))
        text += fmt::format("  output: {}\n", *output / MiB);
    if (limits.code) text += fmt::format("  code: {}\n", *limits.code / KiB);
    for (const auto& [name, own] :
         {std::pair{"compilation", limits.compilation}, {"validation", limits.validation}}) {
        if (own.time != runner::ToolLimits().time)
            text += fmt::format("  {}_time: {}\n", name, std::ceil(to_seconds(own.time)));
        if (own.memory != runner::ToolLimits().memory)
            text += fmt::format("  {}_memory: {}\n", name, own.memory / MiB);
        if (own.output != runner::ToolLimits().output)
            text += fmt::format("  {}_output: {}\n", name, own.output / MiB);
    }
    if (package.problem.max_passes > 1)
        text += fmt::format("  validation_passes: {}\n", package.problem.max_passes);
    if (!is_modern)
        return text + fmt::format("  time_multiplier: {}\n  time_safety_margin: {}\n", timing.lower_margin,
                                  timing.upper_margin);
    if (timing.is_given) text += fmt::format("  time_limit: {}\n", to_seconds(limits.time));
    const Duration resolution =
        timing.is_given && limits.time % timing.resolution != Duration() ? limits.time : timing.resolution;
    return text +
           fmt::format(
               "  time_resolution: {}\n  time_multipliers: {{ac_to_time_limit: {}, time_limit_to_tle: {}}}\n",
               to_seconds(resolution), timing.lower_margin, timing.upper_margin);
}

/// Returns whether the checker writes score.txt, which the legacy format's problem.yaml must declare.
bool checker_writes_scores(const problem::Package& package) {
    const problem::Problem& problem = package.problem;
    if (!problem.is_scored || problem.compares_by_default() || problem.protocol != problem::Protocol::icpc)
        return false;
    if (problem.groups.front().aggregation == problem::Aggregation::legacy)
        return fs::exists(package.root / "problem.yaml") &&
               std::ranges::count(Yaml::load(package.root / "problem.yaml")["validation"].words(), "score") >
                   0;
    const auto secret = std::ranges::find(problem.groups, "secret", &problem::TestGroup::name);
    return secret != problem.groups.end() && !secret->max_score;
}

/// Returns the lines `type` and `validation` for DOMjudge. DOMjudge's releases 8.3 and 9.0 compare
/// `validation` as a whole with a few phrases. With any other phrase they use no validator, or use an
/// interactor as a checker.
std::string domjudge_kind(const problem::Problem& problem, Export& result) {
    const bool has_passes = problem.max_passes > 1;
    if (problem.is_scored) result.losses.insert("scores, since its releases up to 9.0 only accept or reject");
    if (has_passes) result.losses.insert("several passes before its release 9.0");
    if (!problem.included.empty()) result.losses.insert("files that are added to each submission");
    if (problem.limits.code) result.losses.insert("a limit on the source's size");
    const runner::ToolLimits defaults;
    for (const runner::ToolLimits& own : {problem.limits.compilation, problem.limits.validation}) {
        if (own.time != defaults.time || own.memory != defaults.memory || own.output != defaults.output)
            result.omissions.insert("the limits for compilers and validators, which the server sets");
    }
    return fmt::format("type: {}{}\nvalidation: {}\n", problem.is_scored ? "scoring" : "pass-fail",
                       has_passes && problem.interactor ? " multi-pass" : "",
                       problem.interactor              ? "custom interactive"
                       : has_passes                    ? "custom multi-pass"
                       : problem.compares_by_default() ? "default"
                                                       : "custom");
}

std::string kind_metadata(const problem::Package& package, ExportFormat format, Export& result) {
    const problem::Problem& problem = package.problem;
    const judge::TaskTraits& traits = judge::task_type_of(problem).traits();
    if (!traits.icpc_types) result.losses.insert("the task type " + problem.task_type);
    Words kinds = traits.icpc_types.value_or(Words());
    const char* type = problem.is_scored ? "scoring" : "pass-fail";

    if (format == ExportFormat::modern) {
        if (package.minimises) result.losses.insert("that a lower score is better");
        kinds.insert(kinds.begin(), type);
        return fmt::format(
            "type: {}\nallow_file_writing: {}\n{}", yaml_list(kinds), problem.allows_file_writing,
            problem.languages.empty() ? "" : "languages: " + yaml_list(problem.languages) + "\n");
    }
    if (problem.max_passes > 1 && format == ExportFormat::legacy) result.losses.insert("several passes");
    if (std::erase(kinds, "submit-answer") > 0)
        result.losses.insert("submitting answers in place of a program");
    if (!problem.languages.empty()) result.losses.insert("a choice of languages");
    if (!problem.allows_file_writing) result.omissions.insert("that submissions may not write files");
    const char* objective = package.minimises ? "grading: {objective: min}\n" : "";
    if (format == ExportFormat::domjudge) return domjudge_kind(problem, result) + objective;
    kinds.insert(kinds.begin(), problem.compares_by_default() ? "default" : "custom");
    if (checker_writes_scores(package)) kinds.emplace_back("score");
    return fmt::format("type: {}\nvalidation: {}\n{}", type, join(kinds, " "), objective);
}

/// Returns grader's own keys, for what the ICPC formats cannot express. Other judges do not know them.
std::string own_metadata(const problem::Problem& problem, ExportFormat format, Export& result) {
    std::string text;
    const auto add = [&](const std::string& loss, const std::string& lines) {
        result.losses.insert(format == ExportFormat::domjudge
                                 ? loss
                                 : loss + ", so problem.yaml has keys that only grader reads");
        if (format != ExportFormat::domjudge) text += lines;
    };
    for (const auto& [key, name] :
         {std::pair{"input_file", problem.input_file}, {"output_file", problem.output_file}}) {
        if (name.empty()) continue;
        const std::string line = fmt::format("{}: {}\n", key, quoted_value(name));
        // Contestants hand in answers there, so the names matter only to the example programs.
        if (judge::takes_answers(problem) && format == ExportFormat::modern) {
            text += line;
            result.omissions.insert("named files for other judges than grader");
        } else {
            add("named files in place of standard input and output", line);
        }
    }
    if (problem.task_type == "two-steps") add("two steps", "two_steps: true\n");
    if (problem.channels && problem.channels->processes > 1) {
        const auto& [processes, passes_paths, adds_times] = *problem.channels;
        add("several processes",
            fmt::format("communication: {{processes: {}, passes_paths: {}, adds_times: {}}}\n", processes,
                        passes_paths, adds_times));
    } else if (problem.channels && problem.channels->passes_paths) {
        result.losses.insert(
            "FIFOs, so the stub uses standard input and output, and a submission may not print there");
    }
    return text;
}

}  // namespace

void Export::add(const std::string& path, std::string text, bool executable) {
    files[path] = {problem::DataFile(Blob(std::move(text))), executable};
}

void Export::add(const std::string& folder, const Files& tree) {
    for (const File& file : tree) add(folder + "/" + file.name, file.content, file.executable);
}

std::string yaml_list(const std::vector<std::string>& texts) {
    std::vector<std::string> quoted(texts.size());
    std::ranges::transform(texts, quoted.begin(), quoted_value);
    return "[" + join(quoted, ", ") + "]";
}

Export export_package(const problem::Package& original, const problem::Problem& with_tests,
                      ExportFormat format, const Typesetter& typeset) {
    Export result;
    const bool is_modern = format == ExportFormat::modern;
    problem::Package package = original;
    package.problem = portable_problem(original, with_tests, result);
    const problem::Problem& problem = package.problem;
    const std::string flags = export_data(package, problem, format, result);
    // The time limit in `with_tests` may be a derived one, which only DOMjudge gets.
    result.add("problem.yaml",
               fmt::format("{}{}{}{}{}{}", is_modern ? "problem_format_version: 2025-09\n" : "",
                           descriptive_metadata(package, is_modern), kind_metadata(package, format, result),
                           own_metadata(problem, format, result), flags,
                           limits_metadata(original, problem, is_modern)));
    const std::string seconds = fmt::format("{}\n", to_seconds(problem.limits.time));
    if (format == ExportFormat::legacy && package.timing.is_given) {
        result.add(".timelimit", seconds);
        result.omissions.insert(
            "the time limit for problemtools, which derives its own; it is in .timelimit");
    }
    if (format == ExportFormat::domjudge) result.add("domjudge-problem.ini", "timelimit=" + seconds);
    export_statements(package, problem.tests, format, typeset, result);
    export_programs(package, format, result);
    export_examples(package, format, result);
    return result;
}

}  // namespace grader::authoring
