#include "problem/formats/icpc/examples.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/display.hpp"
#include "base/text.hpp"

namespace grader::problem {
namespace {

const std::vector<std::string> rule_keys = {"permitted", "required", "score", "message",
                                            "use_for_time_limit"};
const std::vector<std::string> source_keys = {"language", "entrypoint", "authors", "model_solution"};

/// Returns the verdict for a name in the spelling of any format, such as "WA" or "WRONG-ANSWER".
std::optional<Verdict> verdict_called(std::string_view name) {
    using enum Verdict;
    static const std::map<std::string, Verdict> names = {{"ac", AC},
                                                         {"accepted", AC},
                                                         {"correct", AC},
                                                         {"wa", WA},
                                                         {"wrong_answer", WA},
                                                         {"no_output", WA},
                                                         {"presentation_error", WA},
                                                         {"tle", TLE},
                                                         {"timelimit", TLE},
                                                         {"time_limit_exceeded", TLE},
                                                         {"rte", RTE},
                                                         {"run_error", RTE},
                                                         {"run_time_error", RTE},
                                                         {"mle", MLE},
                                                         {"memory_limit", MLE},
                                                         {"ole", OLE},
                                                         {"output_limit", OLE},
                                                         {"ce", CE},
                                                         {"compiler_error", CE}};
    const auto found = names.find(replace_all(ascii_lower(name), "-", "_"));
    return found == names.end() ? std::nullopt : std::optional(found->second);
}

Verdicts read_verdicts(const Yaml& list) {
    Verdicts verdicts;
    for (const std::string& name : list.words()) {
        const std::optional<Verdict> verdict = verdict_called(name);
        if (!verdict) list.fail(in_quotes(name) + " is no verdict", "use AC, WA, TLE or RTE");
        verdicts.insert(*verdict);
    }
    return verdicts;
}

/// Reads a rule from submissions.yaml. What `settings` does not mention keeps its value in `rule`.
void read_rule(const Yaml& settings, Rule& rule) {
    if (settings.has("permitted")) rule.permitted = read_verdicts(settings["permitted"]);
    if (settings.has("required")) rule.required = read_verdicts(settings["required"]);
    if (settings["message"]) rule.message = settings["message"].text();
    if (const Yaml score = settings["score"]) {
        const std::vector<std::string> ends = score.words();
        const std::optional<Rational> least = ends.empty() ? std::nullopt : Rational::parse(ends.front());
        const std::optional<Rational> most = ends.empty() ? std::nullopt : Rational::parse(ends.back());
        if (!least || !most || ends.size() > 2) score.fail("score must be a number, or a list of two");
        rule.score = {*least, *most};
    }
    if (const Yaml use = settings["use_for_time_limit"]) {
        if (use.text() == "lower" || use.text() == "upper") {
            rule.bound = use.text() == "lower" ? Bound::lower : Bound::upper;
        } else if (!use.boolean()) {
            rule.bound = Bound::none;
        }
    }
}

/// Returns the second-level keys of submissions.yaml that, read as patterns, match at least one test.
std::set<std::string> keys_that_select_tests(const Yaml& settings, const Problem& problem) {
    constexpr std::size_t max_patterns = 1000;
    std::set<std::string> keys;
    std::size_t patterns = 0;
    for (const Yaml::Entry& entry : settings.entries()) {
        ++patterns;
        for (const auto& [key, inner] : entry.value.entries()) {
            if (inner.is_map()) keys.insert(key.text());
            if (std::ranges::count(rule_keys, key.text()) + std::ranges::count(source_keys, key.text()) == 0)
                ++patterns;
        }
        if (patterns > max_patterns)
            entry.key.fail("has more than " + std::to_string(max_patterns) + " patterns",
                           "use * for several names");
    }
    std::erase_if(keys, [&](const std::string& key) {
        const Rule rule{.tests = key};
        return std::ranges::none_of(problem.tests,
                                    [&](const TestCase& test) { return rule.covers(test.name); });
    });
    return keys;
}

void apply_entry(const Yaml::Entry& entry, const std::string& folder, Example& example,
                 const std::set<std::string>& selectors, Diagnostics& diagnostics) {
    const Yaml& settings = entry.value;
    if (settings["language"]) example.source.language = settings["language"].text();
    if (settings["entrypoint"]) example.source.entry_point = settings["entrypoint"].text();
    std::vector<Rule> rules = example.expectation ? example.expectation->rules : std::vector<Rule>();
    if (std::ranges::any_of(rule_keys, [&](const std::string& key) { return settings.has(key); })) {
        // An entry for the folder's own name changes the folder's rule. Any other pattern adds a rule.
        read_rule(settings, entry.key.text() == folder && rule_of_folder(folder) ? rules.front()
                                                                                 : rules.emplace_back());
    }
    std::vector<std::string> known = rule_keys;
    known.insert(known.end(), source_keys.begin(), source_keys.end());
    for (const auto& [key, inner] : settings.entries()) {
        if (std::ranges::count(known, key.text()) > 0) continue;
        const Rule on_tests{.tests = key.text()};
        if (inner.is_map() && selectors.contains(key.text())) {
            inner.check_keys(rule_keys, {}, diagnostics);
            read_rule(inner, rules.emplace_back(on_tests));
        } else {
            diagnostics.add(key.diagnostic(Severity::warning,
                                           in_quotes(key.text()) + " is no key, and matches no test",
                                           suggestion(key.text(), known)));
        }
    }
    if (!rules.empty()) example.expectation = Expectation{rules};
}

/// Returns what a folder of the legacy ICPC format promises. A submission passes if its final verdict is the
/// one that the folder names, or if its tests get what the format's specification allows for that folder.
std::optional<Expectation> legacy_expectation(const std::string& folder, const Package& package) {
    using enum Verdict;
    if (folder == "partially_accepted") {
        const TestGroup& root = package.problem.groups.front();
        // Only the legacy format's graders can accept a submission that fails a test.
        if (root.aggregation != Aggregation::legacy) {
            const auto secret = std::ranges::find(package.problem.groups, "secret", &TestGroup::name);
            return Expectation{{},
                               {AC, WA, TLE, RTE},
                               secret != package.problem.groups.end() ? secret->max_score : std::nullopt};
        }
        return Expectation{{}, {AC}, package.minimises ? root.legacy.min_score : root.max_score};
    }
    std::optional<Rule> rule = rule_of_folder(folder);
    if (!rule) return std::nullopt;
    if (folder == "accepted") return Expectation{{*rule}, {AC}};
    if (rule->required == Verdicts{TLE}) rule->permitted.insert(WA);
    if (rule->required == Verdicts{RTE}) rule->permitted.clear();
    if (rule->required != Verdicts{TLE}) rule->bound = Bound::none;
    return Expectation{{*rule}, rule->required};
}

/// Returns the words that follow `tag` on its line in the source.
std::vector<std::string> words_after(const runner::Submission& source, std::string_view tag) {
    for (const File& file : source.files) {
        // The tag with a colon is preferred, because a comment may also mention the tag.
        const std::size_t with_colon = file.content.find(std::string(tag) + ":");
        const std::size_t at = with_colon != std::string::npos ? with_colon : file.content.find(tag);
        if (at == std::string::npos) continue;
        const std::string line =
            file.content.substr(at + tag.size(), file.content.find('\n', at) - at - tag.size());
        std::vector<std::string> words = split_words(replace_all(replace_all(line, ",", " "), ":", " "));
        std::erase_if(words, [](const std::string& word) {
            return word.starts_with('*') || word == "}" || word == "-}";
        });
        return words;
    }
    return {};
}

}  // namespace

bool is_made_for_domjudge(const fs::path& root) {
    const auto has_its_tag = [](const fs::path& path) {
        return fs::is_regular_file(path) && contains(read_file(path), "@EXPECTED_SCORE@");
    };
    return fs::exists(root / "domjudge-problem.ini") ||
           std::ranges::any_of(entries_of(root / "submissions" / "accepted"), has_its_tag);
}

void read_examples(Package& package, Diagnostics& diagnostics) {
    const fs::path settings_file = package.root / "submissions" / "submissions.yaml";
    const Yaml settings = fs::exists(settings_file) ? Yaml::load(settings_file) : Yaml();
    const std::set<std::string> selectors = keys_that_select_tests(settings, package.problem);
    for (const fs::path& folder : entries_of(package.root / "submissions")) {
        const std::string label = folder.filename();
        if (!fs::is_directory(folder) && folder != settings_file)
            package.remarks.push_back(
                {Severity::warning, folder, 0, "is not judged", "put it in a folder such as accepted/"});
        for (const fs::path& path : entries_of(folder)) {
            Example example{{label + "/" + path.filename().string(), {path}, package.constants},
                            std::nullopt,
                            label == "accepted"};
            example.source.is_solution = true;
            const std::optional<Rule> rule = rule_of_folder(label);
            example.expectation = package.conventions.has_strict_labels && rule
                                      ? Expectation{{*rule}}
                                      : legacy_expectation(label, package);
            for (const Yaml::Entry& entry : settings.entries()) {
                if (is_selected_by(example.source.name, entry.key.text()))
                    diagnostics.attempt([&] { apply_entry(entry, label, example, selectors, diagnostics); });
            }
            package.examples.push_back(std::move(example));
        }
    }
    for (const Yaml::Entry& entry : settings.entries()) {
        const std::string& pattern = entry.key.text();
        const auto is_meant = [&](const Example& example) {
            return is_selected_by(example.source.name, pattern);
        };
        if (!rule_of_folder(pattern) && std::ranges::none_of(package.examples, is_meant))
            package.remarks.push_back(entry.key.diagnostic(Severity::warning,
                                                           in_quotes(pattern) + " matches no submission",
                                                           "name one like accepted/*.py"));
    }
}

std::optional<Expectation> expectation_with_tags(const Example& example, const runner::Submission& source,
                                                 Diagnostics& diagnostics) {
    const auto verdicts_after = [&](const char* tag) {
        std::vector<Verdict> verdicts;
        for (const std::string& word : words_after(source, tag)) {
            const std::optional<Verdict> verdict = verdict_called(word);
            if (verdict) verdicts.push_back(*verdict);
            if (!verdict)
                diagnostics.warning(example.source.paths.front(), 0,
                                    std::string(tag) + " lists " + in_quotes(word) + ", which is no verdict");
        }
        return verdicts;
    };
    std::vector<Verdict> results = verdicts_after("@EXPECTED_RESULTS@");
    const std::vector<Verdict> grades = verdicts_after("@EXPECTED_GRADES@");
    const std::vector<std::string> scores = words_after(source, "@EXPECTED_SCORE@");
    const std::optional<Rational> score = scores.empty() ? std::nullopt : Rational::parse(scores.front());
    if (results.empty() && !score) results = verdicts_after("@EXPECTED_SCORE@");
    if (results.empty() && grades.empty() && !score) return example.expectation;

    Expectation expectation = example.expectation.value_or(Expectation());
    expectation.final_verdicts.insert(results.begin(), results.end());
    if (!example.is_accepted) expectation.group_verdicts = grades;
    if (score) expectation.rules.push_back({.score = std::pair(*score, *score)});
    return expectation;
}

}  // namespace grader::problem
