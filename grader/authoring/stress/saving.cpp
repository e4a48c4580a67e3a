#include "authoring/stress/saving.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "problem/formats/icpc/generation_plan.hpp"

namespace grader::authoring {
namespace {

std::size_t indent_of(const std::string& line) {
    return std::min(line.find_first_not_of(' '), line.size());
}

/// Splits the text into lines as YAML numbers them, where a lone carriage return ends a line too.
std::vector<std::string> lines_of_plan(std::string text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\r' && text[at + 1] != '\n') text[at] = '\n';
    }
    return split(text, '\n');
}

/// Puts `entry` into the list or map whose key, "data", is in `lines[key]`.
void insert_entry(std::vector<std::string>& lines, std::size_t key, bool is_list, const std::string& entry) {
    const std::size_t after_key = lines.at(key).rfind("data:") + 5;
    if (const std::string_view rest =
            trim(std::string_view(lines[key]).substr(std::min(after_key, lines[key].size())));
        rest.starts_with(is_list ? '[' : '{')) {
        lines[key].insert(lines[key].find(rest.front(), after_key) + 1,
                          is_list ? "{" + entry + "}, " : entry + ", ");
        return;
    }
    const std::size_t outer = indent_of(lines[key]);
    std::optional<std::size_t> inner;
    std::size_t end = key + 1;
    for (std::size_t at = key + 1; at < lines.size(); ++at) {
        const std::string_view text = trim(lines[at]);
        const std::size_t indent = indent_of(lines[at]);
        // A "#" that is indented further may be part of an input, and not a comment.
        if (text.empty() || (text.starts_with('#') && indent <= inner.value_or(indent))) continue;
        if (indent < outer || (indent == outer && !text.starts_with('-'))) break;
        inner = inner.value_or(indent);
        end = at + 1;
    }
    const std::string line = std::string(inner.value_or(outer + 2), ' ') + (is_list ? "- " : "") + entry +
                             (lines[key].ends_with('\r') ? "\r" : "");
    lines.insert(lines.begin() + static_cast<std::ptrdiff_t>(end), line);
}

/// Adds an entry to generators.yaml. The file is read again first, because an earlier case may have moved its
/// lines.
void add_to_plan(const problem::Package& package, const std::string& folder, const std::string& entry) {
    const fs::path path = package.root / problem::generation_plan_file;
    const std::string before = read_file(path);
    const auto read_plan = [&] {
        Diagnostics faults;
        problem::GenerationPlan plan;
        faults.attempt(
            [&] { plan = problem::read_generation_plan(package.root, package.constants, faults); });
        return plan;
    };
    const problem::GenerationPlan plan = read_plan();
    std::vector<std::string> lines = lines_of_plan(decode_unicode(before));
    const Yaml place = plan.folders.contains(folder) ? plan.folders.at(folder) : Yaml();
    for (const auto& [key, data] : place.entries()) {
        if (key.text() == "data")
            insert_entry(lines, static_cast<std::size_t>(key.line() - 1), data.is_list(), entry);
    }
    write_file_atomically(fs::canonical(path), join(lines, "\n"));
    if (read_plan().tests.size() > plan.tests.size()) return;
    write_file_atomically(fs::canonical(path), before);
    throw InputError(path, "is laid out in a way that grader cannot add to",
                     fmt::format("add \"{}\" to {} yourself", entry, folder));
}

}  // namespace

void check_can_save(const problem::Package& package) {
    if (package.unpacked)
        throw InputError(package.path, "is an archive, which --save does not write into",
                         "unpack it first, or use --output");
    const std::string& format = package.conventions.format_name;
    if (!package.conventions.is_writable)
        throw InputError(package.path, "is a " + format + " package, which --save does not write into",
                         "use --output, and add the test in " + format);
}

fs::path save_case(const problem::Package& package, const Case& trial, const std::string& prefix) {
    const std::string name = prefix + "-" + trial.input.digest().hex().substr(0, 6);
    const std::vector<problem::TestCase>& tests = package.problem.tests;
    // A case is never saved as a sample, because contestants would then see the input.
    const problem::TestCase& model = tests[trial.like].is_sample ? tests.back() : tests[trial.like];
    const fs::path folder = !package.conventions.has_sample_and_secret ? ""
                            : model.is_sample                          ? "secret"
                                                                       : fs::path(model.name).parent_path();
    const bool is_planned =
        package.plan.folders.contains(folder) && package.plan.folders.at(folder).has("data");
    const fs::path base =
        is_planned ? package.root / "generators" / "found" / name : package.data / folder / name;
    fs::path input = base.native() + ".in";
    if (is_planned && fs::exists(input) &&
        contains(read_file(package.root / problem::generation_plan_file), name))
        return input;

    if (!is_planned || trial.has_own_answer)
        write_file_atomically(base.native() + ".ans", trial.answer.view());
    write_file_atomically(input, trial.input.view());
    if (is_planned) add_to_plan(package, folder, fmt::format("{0}: {{copy: found/{0}}}", name));
    return input;
}

}  // namespace grader::authoring
