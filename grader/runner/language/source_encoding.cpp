#include "runner/language/source_encoding.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "runner/language/folder.hpp"
#include "runner/language/tokens.hpp"

namespace grader::runner {
namespace {

/// Python lets a file name its own encoding in its first two lines.
bool declares_encoding(std::string_view source) {
    const auto lines = split_lines(source.substr(0, 400));
    return std::any_of(
        lines.begin(), lines.begin() + std::min<std::ptrdiff_t>(2, std::ssize(lines)), [](auto line) {
            const bool declares =
                trim(line).starts_with('#') && (contains(line, "coding:") || contains(line, "coding="));
            return declares && !contains(ascii_lower(line), "utf");
        });
}

bool depends_on_encoding(const File& file, const Recipe& recipe) {
    if (!recipe.is_source_or_header(file.name) && !recipe.is_c_part(file.name)) return false;
    const std::string bytes = decode_unicode(file.content);
    if (valid_utf8(bytes) == bytes || (recipe.utf8_sources && declares_encoding(bytes))) return false;
    const std::string code =
        without_comments(text_for_compiler(bytes, recipe),
                         line_comment_mark(file.name) == "#" ? CommentStyle::python : CommentStyle::c);
    return recipe.utf8_sources ? !is_all_ascii(code) : valid_utf8(code) != code;
}

}  // namespace

std::string text_for_compiler(std::string_view source, const Recipe& recipe) {
    return recipe.utf8_sources && !declares_encoding(source) ? decode_text(source) : decode_unicode(source);
}

std::string doubt_about_encoding(const Submission& submission, const Recipe& recipe) {
    const auto depends = [&](const File& file) { return depends_on_encoding(file, recipe); };
    if (std::ranges::none_of(submission.files, depends)) return "";
    const Files used = files_in_use(submission, recipe);
    const auto file = std::ranges::find_if(used, depends);
    if (file == used.end()) return "";
    const std::string assumed = guess_code_page(file->content, LegacyText::file_content);
    return fmt::format("{} is not in UTF-8, and {}, which may be why it fails; save it as UTF-8",
                       in_quotes(file->name),
                       recipe.utf8_sources ? "was assumed to be in " + assumed
                                           : "its text was left in its own encoding, perhaps " + assumed);
}

}  // namespace grader::runner
