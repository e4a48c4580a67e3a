#include "problem/formats/library_checker/statements.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "base/checked_value.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"
#include "problem/formats/olympiad/markdown_statement.hpp"

namespace grader::problem {
namespace {

/// Writes a large round number as a formula, such as "2 \times 10^{5}" for 200000.
std::string as_power_of_ten(const std::string& number) {
    constexpr std::size_t fewest_zeros = 5;
    const std::size_t kept = number.find_last_not_of('0') + 1;
    if (kept == 0 || number.size() - kept < fewest_zeros || !std::ranges::all_of(number, is_digit))
        return number;
    const std::string factor = number.substr(0, kept);
    return fmt::format("{}10^{{{}}}", factor == "1" ? "" : factor + " \\times ", number.size() - kept);
}

std::string value_of_reference(const std::string& reference, const std::string& language,
                               const Yaml& parameters) {
    static const std::map<std::string, std::pair<const char*, const char*>> headings = {
        {"keyword.statement", {"Statement", "問題文"}},
        {"keyword.constraints", {"Constraints", "制約"}},
        {"keyword.input", {"Input", "入力"}},
        {"keyword.output", {"Output", "出力"}},
        {"keyword.sample", {"Samples", "サンプル"}}};
    if (headings.contains(reference))
        return language == "ja" ? headings.at(reference).second : headings.at(reference).first;
    if (reference.starts_with("example.")) return "\n{{nextsample}}\n";
    const Yaml value = reference.starts_with("param.") ? parameters[reference.substr(6)] : Yaml();
    return value.is_text() && value.text().size() < 100 ? as_power_of_ten(value.text()) : reference;
}

/// Fills in each "@{...}", and keeps only the text that is for all languages or for this one.
std::string in_one_language(std::string_view text, const std::string& language, const Yaml& parameters) {
    std::string kept;
    bool is_wanted = true;
    for (std::size_t start = text.find("@{");
         start != std::string_view::npos && text.find('}', start) != std::string_view::npos;
         start = text.find("@{")) {
        const std::size_t end = text.find('}', start);
        const std::string reference(text.substr(start + 2, end - start - 2));
        if (is_wanted) kept += text.substr(0, start);
        text.remove_prefix(end + 1);
        if (reference.starts_with("lang.")) {
            is_wanted = reference == "lang.end" || reference == "lang." + language;
            if (text.starts_with('\n')) text.remove_prefix(1);
        } else if (is_wanted) {
            kept += value_of_reference(reference, language, parameters);
        }
    }
    return kept.append(is_wanted ? text : "");
}

/// Returns the text with `from` replaced in its formulas, or else outside them.
std::string replace_by_place(std::string_view text, bool in_formulas, std::string_view from,
                             std::string_view to) {
    Words parts = split(text, '$');
    for (std::size_t index = in_formulas ? 1 : 0; index < parts.size(); index += 2)
        parts[index] = replace_all(parts[index], from, to);
    return join(parts, "$");
}

/// Library Checker reads Markdown before it reads formulas, so formulas have Markdown's escapes.
std::string without_escapes_in_formulas(std::string text) {
    for (const std::string_view escape : {"\\_", "\\[", "\\]"})
        text = replace_by_place(text, true, escape, escape.substr(1));
    return text;
}

/// Library Checker typesets formulas within code too, so code that holds one becomes a quotation or plain
/// text.
std::string with_formulas_out_of_code(std::string_view text) {
    std::string result;
    std::string block;
    bool is_in_block = false;
    for (const std::string_view line : split_lines(text)) {
        const bool is_fence = line.starts_with("~~~") || line.starts_with("```");
        if (is_fence && is_in_block) {
            result +=
                contains(block, "$")
                    ? "\n> " +
                          replace_all(replace_by_place(trim(block), false, " ", "\u2002"), "\n", "  \n> ") +
                          "\n\n"
                    : "~~~\n" + block + "~~~\n";
            block.clear();
        } else if (is_in_block) {
            block.append(line) += '\n';
        } else if (!is_fence) {
            const Words parts = split(line, '`');
            for (std::size_t index = 0; index < parts.size(); ++index)
                result +=
                    index % 2 == 1 && !contains(parts[index], "$") ? "`" + parts[index] + "`" : parts[index];
            result += '\n';
        }
        is_in_block = is_in_block != is_fence;
    }
    return result + block;
}

}  // namespace

Statements list_library_checker_statements(const fs::path& root) {
    const Yaml info = Yaml::load_toml(root / "info.toml");
    Statements found;
    if (info["title"].is_text()) found.titles.emplace("en", info["title"].text());
    if (!fs::is_regular_file(root / "task.md")) return found;
    for (const std::string language : {"en", "ja"}) {
        StatementSource source = markdown_statement(root / "task.md", language);
        const std::string text = checked_value(source.markdown);
        const std::string only = contains(text, "@{lang.ja}") && !contains(text, "@{lang.en}") ? "ja" : "en";
        if (!contains(text, "@{lang." + language + "}") && language != only) continue;
        source.markdown = without_escapes_in_formulas(
            with_formulas_out_of_code(in_one_language(text, language, info["params"])));
        found.sources.push_back(std::move(source));
    }
    return found;
}

}  // namespace grader::problem
