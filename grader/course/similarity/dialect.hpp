// This file describes what must be known of a language to compare its sources.
#pragma once

#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace grader::course {

/// The style says where a language's functions begin and end.
enum class BlockStyle {
    braces,
    indentation,
    /// Each function starts at a keyword, and lasts until the next such keyword.
    openers,
    /// Each function starts in the first column.
    margin
};

enum class WordRole {
    /// The author chose the word, and a plagiarist may rename it.
    name,
    keyword,
    /// The word is a keyword that starts a function.
    opener,
    /// The word starts a statement that only says which libraries are used.
    import,
    /// The word can be added or left out at will, as "const" can.
    optional,
    /// The word is the library's function if "(" follows, and a name of the author's otherwise.
    function,
    /// The word is the library's type if "<" follows, and a name of the author's otherwise.
    generic
};

struct Dialect {
    /// Sources are compared only within a family of languages.
    std::string_view family;
    BlockStyle blocks = BlockStyle::braces;
    std::string_view line_comment = "//";
    std::vector<std::pair<std::string_view, std::string_view>> block_comments{{"/*", "*/"}};
    std::string_view quotes = "\"'";
    /// This is true if lines that start with "#" are for a preprocessor.
    bool has_directives = false;
    bool ignores_case = false;
    std::unordered_map<std::string_view, WordRole> roles{};

    WordRole role_of(std::string_view word) const;
};

/// Chooses the dialect by the file's extension. A file with an unknown extension is read like the languages
/// with braces.
const Dialect& dialect_of(std::string_view file_name);

}  // namespace grader::course
