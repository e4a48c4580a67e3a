#include "authoring/export/examples.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <string>

#include "base/encoding.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "judge/judge.hpp"

namespace grader::authoring {
namespace {

/// These rules keep the meaning of the legacy ICPC format's submission folders, which allow more verdicts
/// than those of 2025-09.
constexpr const char* legacy_folder_rules = R"(wrong_answer: {permitted: [AC, WA, TLE, RTE]}
time_limit_exceeded: {permitted: [AC, WA, TLE, RTE]}
run_time_error: {permitted: [AC, WA, TLE, RTE]}
)";

/// Returns the legacy format's name for a folder of example submissions, because its tools skip a folder of
/// any other name.
std::string legacy_folder(const std::string& folder) {
    static const std::map<std::string, std::string> spellings = {{"runtime_error", "run_time_error"},
                                                                 {"memory_limit", "run_time_error"},
                                                                 {"memory_limit_exceeded", "run_time_error"},
                                                                 {"time_limit", "time_limit_exceeded"}};
    return spellings.contains(folder) ? spellings.at(folder) : folder;
}

std::string folder_by_expectation(const problem::Example& example) {
    const problem::Verdicts verdicts =
        example.expectation ? example.expectation->final_verdicts : problem::Verdicts();
    if (example.is_accepted) return "accepted";
    if (verdicts == problem::Verdicts{problem::Verdict::WA}) return "wrong_answer";
    if (verdicts == problem::Verdicts{problem::Verdict::TLE}) return "time_limit_exceeded";
    if (verdicts == problem::Verdicts{problem::Verdict::MLE}) return "run_time_error";
    return verdicts.empty() || verdicts.contains(problem::Verdict::AC) ? "other" : "rejected";
}

/// Returns the verdicts as a YAML list. The ICPC formats count MLE as RTE.
std::string verdict_list(const problem::Verdicts& verdicts) {
    Words names;
    for (const problem::Verdict verdict : verdicts)
        names.emplace_back(to_string(verdict == problem::Verdict::MLE ? problem::Verdict::RTE : verdict));
    return yaml_list(names);
}

/// Returns the entry of submissions.yaml for a label that no folder's name can express.
std::string entry_for_label(const std::string& path, const problem::Expectation& expectation,
                            const Export& result) {
    std::map<std::string, problem::Rule> by_folder;
    for (const problem::Rule& rule : expectation.rules) {
        if (result.group_folders.contains(rule.tests))
            by_folder.emplace(rule.tests.empty() ? "" : result.group_folders.at(rule.tests), rule);
    }
    std::string text;
    for (const auto& [folder, rule] : by_folder) {
        const std::string margin = folder.empty() ? "  " : "    ";
        if (!folder.empty()) text += "  " + quoted_value(folder) + ":\n";
        if (!rule.permitted.empty()) text += margin + "permitted: " + verdict_list(rule.permitted) + "\n";
        if (!rule.required.empty()) text += margin + "required: " + verdict_list(rule.required) + "\n";
        text += margin + "use_for_time_limit: false\n";
    }
    return text.empty() ? "" : quoted_value(path) + ":\n" + text;
}

/// Returns an example's files as another judge needs them. That judge adds the included files itself, but
/// renames nothing.
Files files_of_example(const runner::Submission& source, const problem::Problem& problem) {
    Files files = source.files;
    for (const auto& [language, included] : problem.included) {
        std::erase_if(files, [&](const File& file) {
            return file.name != source.files.front().name && std::ranges::count(included, file) > 0;
        });
    }
    if (files.size() == 1 && !problem.included.empty())
        files.front().name =
            judge::module_file_name(problem, files.front().name).value_or(files.front().name);
    return defining_macros(std::move(files), problem);
}

}  // namespace

Files defining_macros(Files files, const problem::Problem& problem) {
    for (File& file : files) {
        const std::string ending = fs::path(file.name).extension();
        for (const std::string& macro : problem.macros) {
            if (ending.empty() || !contains(file.content, macro)) continue;
            if (ending == ".pas")
                file.content = fmt::format("{{$define {}}}{}", macro, decode_unicode(file.content));
            if (contains(" .c .cc .cpp .cxx .h .hpp ", " " + ending + " "))
                file.content = fmt::format("#define {} 1\n{}", macro, decode_unicode(file.content));
        }
    }
    return files;
}

void export_examples(const problem::Package& package, ExportFormat format, Export& result) {
    const bool is_modern = format == ExportFormat::modern;
    std::string labels;
    for (const problem::Example& example : package.examples) {
        const runner::Submission source = example.source.read();
        const std::string file = fs::path(source.name).filename();
        std::string folder = package.conventions.labels_examples_by_folder ? split(source.name, '/').front()
                                                                           : folder_by_expectation(example);
        if (folder == "other" && example.expectation && !example.expectation->needs_every_test) {
            labels += entry_for_label(folder + "/" + file, *example.expectation, result);
            if (!is_modern) result.omissions.insert("the solutions' labels for single subtasks");
        }
        if (!is_modern) folder = legacy_folder(folder);
        if (format == ExportFormat::legacy && folder != "accepted" && folder != "partially_accepted" &&
            package.problem.is_scored &&
            package.problem.groups.front().aggregation != problem::Aggregation::legacy)
            result.omissions.insert(
                "the label of a wrong submission that gets points, which belongs in partially_accepted");
        const std::string path = "submissions/" + folder + "/" + file;
        const Files files = files_of_example(source, package.problem);
        const bool is_one_file = files.size() == 1 && files[0].name == file;
        if (!is_one_file && format == ExportFormat::domjudge)
            result.omissions.insert("example submissions of several files, which DOMjudge will not submit");
        result.add(is_one_file ? fs::path(path).parent_path().string() : path, files);
    }
    const fs::path rules = package.root / "submissions" / "submissions.yaml";
    if (is_modern && fs::exists(rules)) result.add("submissions/submissions.yaml", read_file(rules));
    if (is_modern && !fs::exists(rules) && !package.conventions.has_strict_labels)
        result.add("submissions/submissions.yaml", legacy_folder_rules + labels);
    if (!is_modern && fs::exists(rules))
        result.omissions.insert("submissions.yaml, with its expectations and entry points");
}

}  // namespace grader::authoring
