#include "runner/language/ipython.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "base/base.hpp"
#include "base/display.hpp"
#include "base/json.hpp"
#include "runner/language/tokens.hpp"

namespace grader::runner {
namespace {

/// A PythonScanner follows strings, brackets and backslashes from one line to the next.
class PythonScanner {
public:
    bool is_between_statements() const { return takes_a_comment() && depth_ == 0; }
    bool is_in_string() const { return !quote_.empty(); }
    /// Returns whether a comment may be added to the line that was scanned last.
    bool takes_a_comment() const { return quote_.empty() && !is_continued_; }

    /// Returns the line without its comment.
    std::string_view scan(std::string_view line) {
        if (quote_.size() == 1 && !is_continued_) quote_ = {};
        std::size_t at = 0;
        while (at < line.size() && (is_in_string() || line[at] != '#')) at += step(line.substr(at));
        is_continued_ = at > line.size();
        return line.substr(0, at);
    }

private:
    /// Reads the start of `rest`, and returns how many bytes that were.
    std::size_t step(std::string_view rest) {
        const char c = rest.front();
        if (c == '\\') return 2;
        if (is_in_string()) return rest.starts_with(quote_) ? std::exchange(quote_, {}).size() : 1;
        if (c == '"' || c == '\'') {
            const std::string_view triple = c == '"' ? R"(""")" : "'''";
            quote_ = rest.starts_with(triple) ? triple : triple.substr(0, 1);
            return quote_.size();
        }
        if (c == '(' || c == '[' || c == '{') ++depth_;
        if ((c == ')' || c == ']' || c == '}') && depth_ > 0) --depth_;
        return 1;
    }

    std::string_view quote_;
    std::size_t depth_ = 0;
    bool is_continued_ = false;
};

/// Splits "time x = 1" into "time" and "x = 1".
std::pair<std::string, std::string_view> name_and_rest(std::string_view text) {
    const std::size_t end = std::min(text.find_first_of(" \t"), text.size());
    return {std::string(text.substr(0, end)), trim(text.substr(end))};
}

bool is_listed_word(const std::string& word, std::string_view list) {
    return !word.empty() && contains(list, " " + word + " ");
}

/// Returns a magic's first argument that is no option, as a Python string.
std::string file_argument(std::string_view arguments) {
    while (arguments.starts_with('-')) arguments = name_and_rest(arguments).second;
    if (!arguments.starts_with('"') && !arguments.starts_with('\''))
        return quoted_value(name_and_rest(arguments).first);
    return quoted_value(arguments.substr(1, arguments.find(arguments.front(), 1) - 1));
}

/// Returns the Python that stands for a line which starts with "%" or "!", or "" if nothing is to be run.
std::string code_of_magic(std::string_view magic) {
    const auto [name, rest] = name_and_rest(magic);
    const bool is_python = !rest.starts_with('%') && !rest.starts_with('!') && !rest.starts_with('#');
    if (name == "%time" && is_python) return std::string(rest);
    if (name == "%prun" && is_python && !rest.starts_with('-')) return std::string(rest);
    if (name != "%run") return "";
    // A script that was not handed in, such as the student's own tests, must not stop the program.
    return fmt::format(
        R"(__import__("os").path.isfile({0}) and exec(compile(open({0}).read(), {0}, "exec")))",
        replace_all(file_argument(rest), ".ipynb", ".py"));
}

/// Returns whether the line is a magic without its "%", as "pip install numpy" is.
bool is_bare_magic(std::string_view line) {
    const auto [name, rest] = name_and_rest(line);
    if (!is_listed_word(name, " pip conda ls cd pwd cat mkdir rm cp mv clear who whos history matplotlib "))
        return false;
    const auto starts_an_argument = [](char c) { return is_name_character(c, "_-./~\"'"); };
    return rest.empty() || (starts_an_argument(rest.front()) && !rest.substr(1).starts_with('='));
}

/// Returns whether the line imports only what the script defines itself, so that IPython is not needed.
bool imports_only_display(std::string_view line) {
    const Words words = split_words(replace_all(line.substr(0, line.find('#')), ",", " "));
    return words.size() > 3 && words[0] == "from" &&
           is_listed_word(words[1], " IPython.display IPython.core.display ") &&
           std::all_of(words.begin() + 3, words.end(),
                       [](const std::string& word) { return word == "display" || word == "clear_output"; });
}

/// Returns the Python that replaces a line at the start of a statement, or nothing if the line is Python.
std::optional<std::string> replacement_of(std::string_view line, bool is_whole_cell) {
    if (line.empty() || line.starts_with('#')) return std::nullopt;
    if (line.starts_with('%') || line.starts_with('!')) {
        const std::string code = code_of_magic(line);
        return code.empty() ? "pass" : code;
    }
    const auto is_in_name = [](char c) { return is_word_byte(c) || contains(".*?", {&c, 1}); };
    const bool asks_for_help =
        line.starts_with('?') || (line.ends_with('?') && std::ranges::all_of(line, is_in_name));
    if (asks_for_help || imports_only_display(line) || (is_whole_cell && is_bare_magic(line))) return "pass";
    // A magic's result may be assigned, as in "files = !ls".
    const std::string_view target = line.substr(0, line.find_first_of("=\"'#("));
    if (!line.substr(target.size()).starts_with('=')) return std::nullopt;
    const std::string_view value = trim(line.substr(target.size() + 1));
    if (!value.starts_with('%') && !value.starts_with('!')) return std::nullopt;
    const std::string code = code_of_magic(value);
    return fmt::format("{}= {}", target, code.empty() ? "[]" : code);
}

std::string_view indentation_of(std::string_view line) {
    return line.substr(0, line.find_first_not_of(" \t"));
}

class ScriptWriter {
public:
    void add(const CodeCell& cell) {
        number_ = cell.number;
        lines_ = split_lines(cell.source);
        next_ = 0;
        remove_indentation();
        bool captures = false;
        while (skip_to_code() && trim(lines_[next_]).starts_with("%%")) {
            const auto [name, arguments] = name_and_rest(trim(lines_[next_++]));
            captures = captures || (name == "%%capture" && !contains(arguments, "--no-stdout"));
            if (is_listed_word(name, " %%time %%prun %%capture %%python %%python3 ")) continue;
            if (name == "%%writefile" || name == "%%file") write_file(arguments);
            if (first_unrun.empty()) first_unrun = fmt::format("cell {}, under {}", number_, in_quotes(name));
            return;
        }
        if (captures)
            body_ += "import io as _io, sys as _sys\n_shown, _sys.stdout = _sys.stdout, _io.StringIO()\n";
        write_statements();
        body_ += captures ? "_sys.stdout = _shown\n\n" : "\n";
    }

    std::string script() const {
        if (trim(future_ + body_).empty()) return "";
        // Python reads a declaration of the encoding only from the first two lines, so no cell can make one.
        std::string text = "# These are the code cells of a notebook.\n\n" + future_;
        if (contains(body_, "display")) text += "def display(*values, **options): print(*values)\n";
        if (contains(body_, "clear_output")) text += "def clear_output(wait=False): pass\n";
        return text + body_;
    }

    bool has_python = false;
    /// This names the first cell whose magic takes something else than Python to run.
    std::string first_unrun;

private:
    /// IPython takes the indentation of a cell's first line off all its lines.
    void remove_indentation() {
        const auto first = std::ranges::find_if(lines_, [](auto line) { return !trim(line).empty(); });
        if (first == lines_.end() || trim(*first).starts_with('#')) return;
        const std::string_view indentation = indentation_of(*first);
        for (std::string_view& line : lines_) {
            if (line.starts_with(indentation)) line.remove_prefix(indentation.size());
        }
    }

    /// Copies blank lines and comments, and returns whether the cell goes on after them.
    bool skip_to_code() {
        for (; next_ < lines_.size(); ++next_) {
            if (!trim(lines_[next_]).empty() && !trim(lines_[next_]).starts_with('#')) return true;
            body_.append(lines_[next_]).push_back('\n');
        }
        return false;
    }

    void write_file(std::string_view arguments) {
        std::string content;
        for (; next_ < lines_.size(); ++next_) content.append(lines_[next_]).push_back('\n');
        // A problem may forbid writing files, and the program may not need this file.
        body_ += fmt::format(
            "try:\n    with open({}, \"{}\") as _file: _file.write({})\nexcept OSError: pass\n",
            file_argument(arguments), arguments.starts_with("-a") ? 'a' : 'w', quoted_value(content));
    }

    void write_statements() {
        const bool is_one_line =
            std::count_if(lines_.begin() + static_cast<std::ptrdiff_t>(next_), lines_.end(),
                          [](auto line) { return !trim(line).empty(); }) == 1;
        PythonScanner scanner;
        for (; next_ < lines_.size(); ++next_) {
            std::string line(lines_[next_]);
            const std::size_t line_number = next_ + 1;
            const bool starts_statement = scanner.is_between_statements();
            const std::optional<std::string> code =
                starts_statement ? replacement_of(trim(line), is_one_line) : std::nullopt;
            if (code) line = std::string(indentation_of(line)) + *code;
            while (code && !code->ends_with('\\') && lines_[next_].ends_with('\\') &&
                   next_ + 1 < lines_.size())
                ++next_;
            const bool has_code = !trim(scanner.scan(line)).empty();
            has_python = has_python || (has_code && line != "pass");
            // A traceback quotes the line at fault together with its comment.
            if (has_code && scanner.takes_a_comment())
                line += fmt::format("  # cell {}, line {}", number_, line_number);
            // Any cell may import from __future__, but a script must do so first.
            const bool goes_first = starts_statement && scanner.is_between_statements() &&
                                    line.starts_with("from __future__ import");
            (goes_first ? future_ : body_) += line + "\n";
        }
    }

    std::string future_;
    std::string body_;
    std::size_t number_ = 0;
    std::vector<std::string_view> lines_;
    std::size_t next_ = 0;
};

}  // namespace

std::string script_of_cells(const std::vector<CodeCell>& cells, const std::string& notebook) {
    ScriptWriter writer;
    for (const CodeCell& cell : cells) writer.add(cell);
    if (!writer.has_python && !writer.first_unrun.empty())
        throw InputError(notebook, "has no Python code to run, but only " + writer.first_unrun,
                         "remove that magic, or hand in the code as a source file");
    return writer.script();
}

Words python_code_lines(std::string_view source) {
    Words lines;
    PythonScanner scanner;
    for (std::string_view line : split_lines(source)) {
        if (line.ends_with('\r')) line.remove_suffix(1);
        line = scanner.scan(line);
        if (!scanner.is_in_string()) line = line.substr(0, line.find_last_not_of(" \t") + 1);
        if (!line.empty() || scanner.is_in_string()) lines.emplace_back(line);
    }
    return lines;
}

}  // namespace grader::runner
