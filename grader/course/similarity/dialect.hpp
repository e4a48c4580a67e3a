// What must be known of a language to compare its sources.
#pragma once

#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace grader::course {

/// Where a language's functions begin and end.
enum class BlockStyle {
    braces,
    indentation,
    /// Each starts at an opener, and lasts until the next.
    openers,
    /// Each starts in the first column.
    margin
};

enum class WordRole {
    /// The author's own choice, which a copy may change.
    name,
    keyword,
    /// A keyword that starts a function.
    opener,
    /// Starts a statement that only says what is used.
    import,
    /// Can be added or left out at will, as "const" can.
    optional,
    /// The library's before "(", and free for a variable elsewhere.
    function,
    /// The same before "<".
    generic
};

struct Dialect {
    /// Sources are compared only within a family.
    std::string_view family;
    BlockStyle blocks = BlockStyle::braces;
    std::string_view line_comment = "//";
    std::vector<std::pair<std::string_view, std::string_view>> block_comments{{"/*", "*/"}};
    std::string_view quotes = "\"'";
    /// Lines that start with "#" are for a preprocessor.
    bool has_directives = false;
    bool ignores_case = false;
    std::unordered_map<std::string_view, WordRole> roles{};

    WordRole role_of(std::string_view word) const;
};

/// By the ending. An unknown one is read like the languages with braces.
const Dialect& dialect_of(std::string_view file_name);

}  // namespace grader::course
