#include "runner/language/hints.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "base/display.hpp"
#include "base/text.hpp"
#include "runner/language/tokens.hpp"

namespace grader::runner {
namespace {

struct Lookalike {
    std::string_view bytes;
    std::string_view description;
    std::string_view fix;
};

constexpr std::array<Lookalike, 12> lookalikes{{
    {"\u201C", "a typographic quote (\u201C)", "type a plain \" instead"},
    {"\u201D", "a typographic quote (\u201D)", "type a plain \" instead"},
    {"\u201E", "a typographic quote (\u201E)", "type a plain \" instead"},
    {"\u2018", "a typographic quote (\u2018)", "type a plain ' instead"},
    {"\u2019", "a typographic quote (\u2019)", "type a plain ' instead"},
    {"\u00A0", "a non-breaking space", "type an ordinary space instead"},
    {"\u202F", "a non-breaking space", "type an ordinary space instead"},
    {"\u3000", "a full-width space", "type an ordinary space instead"},
    {"\u200B", "an invisible zero-width space", "delete it"},
    {"\u2013", "a typographic dash (\u2013)", "type a plain - instead"},
    {"\u2212", "a typographic minus (\u2212)", "type a plain - instead"},
    {"\uFF1B", "a full-width semicolon (\uFF1B)", "type a plain ; instead"},
}};

std::string place_of(const File& file, std::size_t offset) {
    const std::string_view before = std::string_view(file.content).substr(0, offset);
    return fmt::format("{}, line {}, column {}", file.name, 1 + std::ranges::count(before, '\n'),
                       1 + display_width(before.substr(before.rfind('\n') + 1)));
}

bool has_ending(const File& file, std::initializer_list<std::string_view> endings) {
    const std::string name = ascii_lower(file.name);
    return std::ranges::any_of(endings, [&](std::string_view ending) { return name.ends_with(ending); });
}

/// Points at the first typographic character in the code. Comments and strings are skipped, because such a
/// character does no harm there.
std::optional<std::string> lookalike_hint(const File& file) {
    const std::string_view source = file.content;
    const std::string_view comment_mark = line_comment_mark(file.name);
    std::size_t comment_end = 0;
    for (const std::string_view token : code_tokens(source)) {
        const auto start = static_cast<std::size_t>(token.data() - source.data());
        if (source.substr(start).starts_with(comment_mark)) comment_end = source.find('\n', start);
        for (std::size_t at = 0; start >= comment_end && at < token.size(); ++at) {
            const auto stands_here = [&](const Lookalike& one) {
                return token.substr(at).starts_with(one.bytes);
            };
            const auto* found = std::ranges::find_if(lookalikes, stands_here);
            if (found == lookalikes.end()) continue;
            return fmt::format("{} has {}, as code pasted from a web page or a word processor often does; {}",
                               place_of(file, start + at), found->description, found->fix);
        }
    }
    return std::nullopt;
}

std::optional<std::string> joined_lines_hint(const File& file) {
    constexpr std::size_t fewest_words = 6;
    // In these languages, a whole program on one line is nothing unusual.
    if (has_ending(file, {".hs", ".js", ".kt", ".rb", ".sh"})) return std::nullopt;
    const std::string_view source = trim(file.content);
    if (contains(source, "\n") || contains(source, "\r")) return std::nullopt;
    // Statements that end in semicolons may share a line, unless a directive or a comment swallows them.
    const bool needs_line_breaks =
        source.starts_with('#') || contains(source, "//") || !contains(source, ";");
    if (!needs_line_breaks || split_words(source).size() < fewest_words) return std::nullopt;
    return fmt::format(
        "all of {} is on line 1, so its lines were probably joined when it was pasted; "
        "copy it again with its line breaks",
        file.name);
}

/// Returns the text between `lead` and the next single quote in `line`.
std::string_view quoted_name(std::string_view line, std::string_view lead) {
    const std::size_t at = line.find(lead);
    if (at == std::string_view::npos) return {};
    line.remove_prefix(at + lead.size());
    return line.substr(0, line.find('\''));
}

std::optional<std::string> name_clash_hint(const Files& sources, std::string_view output) {
    const std::string plain = replace_all(replace_all(output, "\u2018", "'"), "\u2019", "'");
    const bool uses_std = std::ranges::any_of(
        sources, [](const File& file) { return contains(file.content, "namespace std"); });
    const std::vector<std::string_view> lines = split_lines(plain);
    for (const std::string_view line : lines) {
        const std::string_view place = line.substr(0, line.find(": error"));
        const std::string_view ambiguous = quoted_name(line, "error: reference to '");
        if (uses_std && !ambiguous.empty() && contains(plain, fmt::format("std::{}", ambiguous))) {
            return fmt::format(
                "at {}, your global \"{}\" clashes with std::{}, which \"using namespace std\" brings in; "
                "rename yours",
                place, ambiguous, ambiguous);
        }
        if (contains(line, "redeclared as different kind of") && contains(plain, "/usr/include/")) {
            const std::string_view declaration = quoted_name(line, "error: '");
            const auto words = code_tokens(declaration.substr(0, declaration.find_first_of("[(")));
            if (words.empty()) continue;
            return fmt::format(
                "at {}, your global \"{}\" clashes with a function of that name in the standard library; "
                "rename yours",
                place, words.back());
        }
    }
    return std::nullopt;
}

}  // namespace

std::vector<std::string> compile_hints(const Files& sources, std::string_view compiler_output,
                                       bool problem_adds_main) {
    std::vector<std::string> hints;
    const auto add = [&](std::optional<std::string> hint) {
        if (hint) hints.push_back(std::move(*hint));
    };
    for (const File& file : sources) {
        add(lookalike_hint(file));
        add(joined_lines_hint(file));
    }
    add(name_clash_hint(sources, compiler_output));
    if (contains(compiler_output, "undefined reference to `main'") && hints.empty()) {
        add("the program has no function \"main\"");
    }
    if (contains(compiler_output, "multiple definition of `main'")) {
        add(problem_adds_main
                ? "this problem brings its own function \"main\", which calls your code; remove yours"
                : "more than one file has a function \"main\"; keep one, or name its file with "
                  "--entry-point");
    }
    if (contains(compiler_output, "relocation truncated to fit") ||
        contains(compiler_output, "failed to convert GOTPCREL")) {
        add("the global arrays add up to more than 2 GiB; make them smaller");
    }
    return hints;
}

}  // namespace grader::runner
