#include "runner/language/linkage.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "runner/language/parts.hpp"
#include "runner/language/tokens.hpp"

namespace grader::runner {
namespace {

using Statement = std::span<const std::string_view>;

std::string without_directives(std::string_view source) {
    std::string code;
    for (const std::string_view line : split_lines(source)) {
        if (!trim(line).starts_with('#')) code.append(line).push_back('\n');
    }
    return code;
}

bool statement_has(Statement statement, std::string_view token) {
    return std::ranges::find(statement, token) != statement.end();
}

/// Returns the name that a statement at the top level is about: "f" in "int f(int x) {", "n" in "int n = 1;"
/// and "List" in "class List extends Base {".
std::string subject_of(Statement statement) {
    const auto end = std::ranges::find_if(statement, [](std::string_view token) {
        return contains("(=[;,{", token) || token == "extends" || token == "implements";
    });
    return end == statement.begin() || word_length(*(end - 1)) == 0 ? "" : std::string(*(end - 1));
}

void add_statement(Statement statement, Linkage& linkage) {
    const std::string name = subject_of(statement);
    if (name.empty() || statement_has(statement, "using") || statement_has(statement, "import")) return;
    const bool is_prototype = statement_has(statement, "(") && !statement_has(statement, "=");
    const bool only_declares =
        statement.back() == ";" && (is_prototype || statement_has(statement, "extern"));
    (only_declares ? linkage.needed : linkage.offered).insert(name);
}

}  // namespace

bool Linkage::needs(const Linkage& other) const {
    return std::ranges::any_of(needed, [&](const std::string& name) { return other.offered.contains(name); });
}

Linkage linkage_of(const File& source, const Recipe& recipe) {
    if (recipe.entry_point == EntryPointKind::file) return {};
    const std::string code = without_directives(decode_unicode(source.content));
    const std::vector<std::string_view> tokens = code_tokens(code);
    Linkage linkage;
    int depth = 0;
    for (std::size_t start = 0, at = 0; at < tokens.size(); ++at) {
        const std::string_view token = tokens[at];
        if (at > 0 && (token == "(" || token == ".")) linkage.needed.emplace(tokens[at - 1]);
        if (token != ";" && token != "{" && token != "}") continue;
        const Statement statement = Statement(tokens).subspan(start, at + 1 - start);
        start = at + 1;
        // What is inside a namespace or an extern "C" block still counts as the top level.
        if (token == "{" && (statement.front() == "namespace" || subject_of(statement) == "extern")) continue;
        if (depth == 0 && token != "}") add_statement(statement, linkage);
        if (token != ";") depth = std::max(0, depth + (token == "{" ? 1 : -1));
    }
    for (const std::string& name : linkage.offered) linkage.needed.erase(name);
    if (may_start_a_program(source, recipe)) linkage.offered.clear();
    return linkage;
}

}  // namespace grader::runner
