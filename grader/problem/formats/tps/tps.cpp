#include "problem/formats/tps/tps.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/display.hpp"
#include "base/pattern.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"
#include "problem/formats/language_names.hpp"
#include "problem/formats/olympiad/markdown_statement.hpp"
#include "problem/formats/olympiad/sources.hpp"
#include "problem/formats/olympiad/subtasks.hpp"
#include "problem/formats/settings.hpp"
#include "problem/formats/tps/tests.hpp"

namespace grader::problem {
namespace {

struct TpsLanguage {
    const char* code;
    /// This is the grader's folder and its extension.
    const char* ending;
    const char* switch_key;
};

constexpr std::array<TpsLanguage, 4> tps_languages = {{{"cpp", "cpp", "cpp_enabled"},
                                                       {"java", "java", "java_enabled"},
                                                       {"pascal", "pas", "pascal_enabled"},
                                                       {"python3", "py", "python_enabled"}}};

bool tps_flag(const Yaml& settings, const char* key, bool otherwise) {
    return settings[key] ? settings[key].boolean() : otherwise;
}

runner::Submission required_tps_program(const Package& package, const std::string& stem,
                                        const Yaml& settings) {
    const std::optional<fs::path> file = find_task_program(package.root, {stem});
    if (!file)
        settings.fail("the task needs " + stem + ".cpp, and has none", "add it, or correct the task's type");
    return task_program(package, *file).read();
}

void read_tps_languages(const Yaml& settings, bool has_grader, Package& package) {
    const std::string name = settings["grader_name"] ? stream_file_name(settings["grader_name"]) : "grader";
    const bool bars_some = std::ranges::any_of(
        tps_languages, [&](const TpsLanguage& one) { return !tps_flag(settings, one.switch_key, true); });
    for (const auto& [code, ending, switch_key] : tps_languages) {
        if (!tps_flag(settings, switch_key, true)) continue;
        if (!has_grader && bars_some) package.problem.languages.emplace_back(code);
        const fs::path grader = package.root / "grader" / ending / (name + "." + ending);
        if (!has_grader || !fs::is_regular_file(grader)) continue;
        std::vector<fs::path> others = entries_of(grader.parent_path());
        std::erase_if(others, [&](const fs::path& file) {
            return file.extension() != ".h" && !file.native().ends_with("lib.pas");
        });
        add_grader(package, grader, others);
    }
    if (has_grader && package.problem.included.empty())
        settings.fail("the task needs grader/cpp/" + name + ".cpp or the like, and has none",
                      "add it, or say \"has_grader\": false");
}

/// Releases of TPS differ in how they start a stub, and most tasks do not say which way theirs needs. A stub
/// that opens the FIFOs reads its second argument, whereas one that uses its standard streams gets at most
/// one.
bool has_stub_that_opens_fifos(const Problem& problem) {
    return std::ranges::any_of(problem.included, [](const auto& entry) {
        const char* second_argument =
            entry.first == "java" ? R"(\barg\w*\[1\])" : R"((?i)\barg\w*\[2\]|paramstr\(2\))";
        return std::ranges::any_of(
            entry.second, [&](const File& file) { return matches_somewhere(second_argument, file.content); });
    });
}

void read_tps_task_type(const Yaml& settings, Package& package) {
    Problem& problem = package.problem;
    const std::string& type = settings["type"].choice({"Batch", "Communication", "OutputOnly", "TwoSteps"});
    const bool has_manager = type == "Communication";
    if (tps_flag(settings, "has_manager", has_manager) != has_manager)
        settings["has_manager"].fail("has_manager contradicts the task's type",
                                     "remove it, or correct the type");
    read_tps_languages(settings, tps_flag(settings, "has_grader", type != "OutputOnly"), package);
    if (tps_flag(settings, "has_checker", !has_manager))
        problem.checkers = {required_tps_program(package, "checker/checker", settings)};
    if (type == "TwoSteps") problem.task_type = "two-steps";
    if (type == "OutputOnly") problem.task_type = "output-only";
    package.conventions.publishes_inputs = type == "OutputOnly";
    if (!has_manager) return;
    const Yaml count = settings["num_processes"];
    const Yaml io = settings["user_io"];
    problem.task_type = "communication";
    problem.interactor = required_tps_program(package, "grader/manager", settings);
    problem.channels = {
        count ? static_cast<unsigned>(count.integer(1, runner::max_communicating_processes)) : 1,
        io ? io.choice({"std_io", "fifo_io"}) == "fifo_io" : has_stub_that_opens_fifos(problem)};
    if (const auto checker = find_task_program(package.root, {"checker/checker"});
        checker && !settings["has_checker"])
        package.remarks.push_back({Severity::warning, *checker, 0,
                                   "is not used, since the manager gives the verdict",
                                   "say \"has_checker\": true or false in problem.json"});
    package.conventions.solution_makes_answers = !problem.checkers.empty();
}

Rule rule_of_tps_verdict(const Yaml& verdict, const TestGroup& group) {
    using enum Verdict;
    static const std::map<std::string, Verdicts> failures = {{"incorrect", {WA}},
                                                             {"time_limit", {TLE}},
                                                             {"memory_limit", {RTE}},
                                                             {"runtime_error", {RTE}},
                                                             {"time_limit_and_runtime_error", {TLE, RTE}},
                                                             {"failed", {WA, TLE, RTE}}};
    Words known = {"model_solution", "correct", "partially_correct"};
    for (const auto& [name, verdicts] : failures) known.push_back(name);
    const std::string& name = verdict.choice(known);
    if (failures.contains(name)) return {.required = failures.at(name), .tests = group.name};
    return name == "partially_correct" ? partial_score_rule(group) : full_score_rule(group);
}

/// A verdict without exceptions is about the whole task. With exceptions, it is about each of the other
/// subtasks.
Expectation expectation_of_tps_label(const Yaml& label, const std::vector<TestGroup>& groups,
                                     Diagnostics& diagnostics) {
    const Yaml exceptions = label["except"];
    if (exceptions.entries().empty())
        return {.rules = {rule_of_tps_verdict(label["verdict"], groups.front())}, .needs_every_test = false};
    Expectation expectation{.needs_every_test = false};
    Words names;
    for (const TestGroup& group : std::span(groups).subspan(1)) {
        names.push_back(group.name);
        expectation.rules.push_back(
            rule_of_tps_verdict(exceptions[group.name] ? exceptions[group.name] : label["verdict"], group));
    }
    exceptions.check_keys({}, names, diagnostics);
    return expectation;
}

Statements list_tps_statements(const fs::path& root) {
    const fs::path folder = root / "statement";
    const Yaml about =
        fs::exists(folder / "index.json") ? Yaml::load(folder / "index.json")["language"] : Yaml();
    std::string language = about.is_text() ? code_of_language(ascii_lower(about.text())) : "";
    if (language.empty()) language = "en";
    Statements found;
    if (fs::is_regular_file(folder / "index.md"))
        found.sources.push_back(markdown_statement(folder / "index.md", language));
    for (const fs::path& file : entries_of(folder)) {
        if (file.extension() == ".pdf" && (file.stem() == "index" || file.stem() == "statement"))
            found.sources.push_back({StatementFormat::pdf, file, language});
    }
    if (const Yaml title = Yaml::load(root / "problem.json")["title"]; title.is_text())
        found.titles.emplace(language, title.text());
    return found;
}

std::vector<StatementSource> list_tps_editorials(const fs::path& root) {
    const fs::path file = root / "editorial/index.md";
    return fs::is_regular_file(file) ? std::vector{markdown_statement(file, "en")}
                                     : std::vector<StatementSource>();
}

}  // namespace

bool is_tps_task(const fs::path& root) {
    return fs::exists(root / "problem.json") && fs::exists(root / "subtasks.json");
}

void load_tps_task(Package& package, const Answers& /*answers*/, Diagnostics& diagnostics) {
    const Yaml settings = Yaml::load(package.root / "problem.json");
    check_settings(settings,
                   split_words("name type time_limit memory_limit has_grader has_manager has_checker "
                               "grader_name num_processes user_io "
                               "cpp_enabled java_enabled pascal_enabled python_enabled"),
                   split_words("code title description tps_web_url web_url problem_label score_precision "
                               "feedback_level score_mode"),
                   diagnostics);
    Conventions& conventions = package.conventions;
    conventions.list_statements = list_tps_statements;
    conventions.list_editorials = list_tps_editorials;
    conventions.attachments_folder = "public";
    conventions.validator_place = "to subtasks.json";
    conventions.solution_place = "to solutions.json";
    Problem& problem = package.problem;
    problem.protocol = Protocol::cms;
    problem.macros = {"EVAL"};
    problem.module_name = settings["name"] ? stream_file_name(settings["name"]) : problem.name;
    read_tps_task_type(settings, package);
    const bool needs_no_limit = problem.task_type == "output-only" && !settings["time_limit"];
    problem.limits.time = needs_no_limit ? std::chrono::seconds(60) : settings["time_limit"].seconds();
    package.states_memory_limit = static_cast<bool>(settings["memory_limit"]);
    if (package.states_memory_limit) problem.limits.memory = settings["memory_limit"].size_in(MiB);

    const Yaml labels =
        fs::exists(package.root / "solutions.json") ? Yaml::load(package.root / "solutions.json") : Yaml();
    for (const auto& [name, label] : labels.entries()) {
        if (!fs::is_regular_file(package.root / "solution" / name.text()))
            package.remarks.push_back(
                name.diagnostic(Severity::warning, "solution/ has no " + in_quotes(name.text())));
    }
    for (const fs::path& file : entries_of(package.root / "solution")) {
        if (!is_task_program(file)) continue;
        const Yaml label = labels[file.filename().native()];
        const std::string verdict = label ? label["verdict"].text() : "";
        package.examples.push_back(
            {task_solution(package, file), std::nullopt,
             (verdict == "model_solution" || verdict == "correct") && label["except"].entries().empty()});
        if (verdict == "model_solution") package.reference = package.examples.back().source;
    }
    add_task(package, read_tps_tests(package), diagnostics);
    for (Example& example : package.examples) {
        if (const Yaml label = labels[example.source.paths.front().filename().native()])
            diagnostics.attempt(
                [&] { example.expectation = expectation_of_tps_label(label, problem.groups, diagnostics); });
    }
}

}  // namespace grader::problem
