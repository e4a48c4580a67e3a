#include "runner/language/parts.hpp"

#include <algorithm>
#include <functional>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "runner/language/file_tree.hpp"
#include "runner/language/java_outline.hpp"
#include "runner/language/tokens.hpp"

namespace grader::runner {
namespace {

/// Returns the words of `text` in lower case, each between spaces. "Foo.bar_2" gives " foo bar_2 ".
std::string spaced_names(std::string_view text) {
    std::string names = ascii_lower(text);
    std::ranges::replace_if(names, std::not_fn(is_word_byte), ' ');
    return " " + join(split_words(names), " ") + " ";
}

/// Returns the lines that import something, each with the lines that continue it.
std::string import_statements(std::string_view source, const Recipe& recipe) {
    std::string statements;
    bool continues = false;
    for (const std::string_view whole_line : split_lines(source)) {
        const std::string line = ascii_lower(trim(whole_line.substr(0, whole_line.find(" #"))));
        if (line.starts_with('#') || line.starts_with("//") || line.starts_with("--")) continue;
        const std::string names = spaced_names(line);
        const auto imports = [&](const std::string& word) {
            return contains(names, " " + word + " ") || line.starts_with(word + " ");
        };
        if (!continues && std::ranges::none_of(recipe.import_words, imports)) continue;
        statements += line + "\n";
        continues = line.ends_with(',') || std::ranges::count(recipe.import_words, line) > 0;
    }
    return statements;
}

/// Mentions holds the names by which a source refers to other files: its imports, its #include lines, or in a
/// language such as Java all of its words.
class Mentions {
public:
    Mentions(const File& file, const Recipe& recipe) : recipe_(recipe) {
        const std::string source = decode_unicode(file.content);
        if (!recipe.import_words.empty()) {
            names_ = spaced_names(import_statements(source, recipe));
        } else if (!recipe.headers.empty()) {
            for (const std::string_view line : split_lines(source)) {
                if (trim(line).starts_with('#') && contains(line, "include")) names_ += spaced_names(line);
            }
        } else {
            for (const std::string_view token : code_tokens(source)) names_.append(token).push_back(' ');
        }
    }

    bool cover(const fs::path& name) const {
        const std::string stem = name.stem();
        if (!recipe_.import_words.empty())
            return contains(names_, spaced_names(stem == "__init__" || stem == "mod"
                                                     ? name.parent_path().filename().native()
                                                     : stem));
        if (!recipe_.headers.empty()) return contains(names_, spaced_names(name.filename().native()));
        return contains(names_, " " + stem + " ") && !contains(names_, " class " + stem + " ");
    }

    /// Returns whether the source includes the header of `name`, as "list.h" is the header of "list.c".
    bool cover_header_of(fs::path name) const {
        return std::ranges::any_of(recipe_.headers, [&](const std::string& ending) {
            return cover(name.replace_extension(ending));
        });
    }

private:
    const Recipe& recipe_;
    std::string names_ = " ";
};

}  // namespace

bool is_put_aside(const std::string& path) {
    return std::ranges::any_of(split(ascii_lower(folder_of_file(path)), '/'), [](const std::string& folder) {
        return contains(" old backup backups bak draft drafts scratch ", " " + folder + " ");
    });
}

bool has_name_of_a_test(const std::string& path) {
    std::string bare = fs::path(path).replace_extension();
    std::ranges::replace_if(bare, is_digit, ' ');
    const std::string words = spaced_names(replace_all(replace_all(bare, "Test", " Test "), "_", " "));
    return contains(words, " test ") || contains(words, " tests ") || words.ends_with(" conftest ") ||
           file_name_of(path) == "setup.py";
}

bool is_test_of_other_code(const File& source) {
    if (!has_name_of_a_test(source.name)) return false;
    const std::string text = ascii_lower(decode_unicode(source.content));
    const auto has_any = [&](std::initializer_list<std::string_view> signs) {
        return std::ranges::any_of(signs, [&](std::string_view sign) { return contains(text, sign); });
    };
    return has_any({"unittest", "pytest", "junit", "gtest", "setuptools"}) ||
           (has_any({"assert"}) &&
            !has_any({"input(", "stdin", "scan", "cin", "system.in", "read", "get", "open(", "interact"}));
}

Words never_imported(Words candidates, const Files& files, const Recipe& recipe) {
    for (const File& file : files) {
        if (!recipe.is_source(file.name)) continue;
        const Mentions mentions(file, recipe);
        // Two files of the same name are two versions of one thing, so neither counts as importing the other.
        std::erase_if(candidates, [&](const fs::path& name) {
            return name.filename() != fs::path(file.name).filename() && mentions.cover(name);
        });
    }
    return candidates;
}

bool may_start_a_program(const File& source, const Recipe& recipe) {
    if (!recipe.is_source(source.name)) return false;
    if (recipe.entry_point == EntryPointKind::file)
        return !trim(source.content).empty() && fs::path(source.name).stem() != "__init__";
    const std::string text = decode_unicode(source.content);
    if (recipe.entry_point == EntryPointKind::java_class) return !outline_java(text).main_classes.empty();
    const std::vector<std::string_view> tokens = code_tokens(text);
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
        if (ascii_lower(tokens[at]) == "main" && tokens[at + 1] == "(") return true;
    }
    return false;
}

Words starting_files(const Files& files, const Recipe& recipe) {
    Files programs;
    Words names;
    for (const File& file : files) {
        if (!may_start_a_program(file, recipe)) continue;
        programs.push_back(file);
        names.push_back(file.name);
    }
    // If the sources use each other in a circle, all of them remain candidates.
    const Words unused = names.size() > 1 ? never_imported(names, programs, recipe) : names;
    return unused.empty() ? names : unused;
}

Files files_used_by(const File& start, const Files& files, const Recipe& recipe) {
    Files used = {start};
    std::vector<const File*> others;
    for (const File& file : files) {
        if (file.name != start.name && recipe.is_source_or_header(file.name)) others.push_back(&file);
    }
    for (std::size_t next = 0; next < used.size() && !others.empty(); ++next) {
        const Mentions mentions(used[next], recipe);
        std::erase_if(others, [&](const File* other) {
            const bool is_used = mentions.cover(other->name) || (mentions.cover_header_of(other->name) &&
                                                                 !may_start_a_program(*other, recipe));
            if (is_used) used.push_back(*other);
            return is_used;
        });
    }
    return used;
}

}  // namespace grader::runner
