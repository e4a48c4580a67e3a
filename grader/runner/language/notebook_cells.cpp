#include "runner/language/notebook_cells.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/json/parse.hpp>

#include "base/base.hpp"
#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace grader::runner {
namespace {

constexpr std::size_t max_notebook_values = 500'000;
constexpr std::size_t max_notebook_lines = 100'000;
constexpr Bytes max_notebook_code = 4 * MiB;

/// Returns the position after the JSON string that starts at `start`.
std::size_t end_of_json_string(std::string_view text, std::size_t start) {
    std::size_t at = start + 1;
    while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2U : 1U;
    return std::min(at + 1, text.size());
}

/// Returns the position after the JSON array or object that starts at `start`.
std::size_t end_of_json_container(std::string_view text, std::size_t start) {
    std::size_t depth = 0;
    for (std::size_t at = start; at < text.size();) {
        const char c = text[at];
        at = c == '"' ? end_of_json_string(text, at) : at + 1;
        if (c == '[' || c == '{') ++depth;
        if ((c == ']' || c == '}') && --depth == 0) return at;
    }
    return text.size();
}

const json::value& member_at(const json::value& value, std::string_view pointer) {
    static const json::value none;
    json::error_code error;
    const json::value* found = value.find_pointer(pointer, error);
    return found != nullptr ? *found : none;
}

std::string_view string_at(const json::value& value, std::string_view pointer) {
    const json::string* text = member_at(value, pointer).if_string();
    return text != nullptr ? std::string_view(*text) : "";
}

/// Returns whether the cell is tagged not to be run, or holds nbgrader's tests. Such tests are the
/// instructor's, and one that fails would stop the student's code.
bool is_skipped_cell(const json::value& cell) {
    const json::array* tags = member_at(cell, "/metadata/tags").if_array();
    if (tags != nullptr && std::ranges::count(*tags, json::value("skip-execution")) > 0) return true;
    return member_at(cell, "/metadata/nbgrader/grade") == json::value(true) &&
           member_at(cell, "/metadata/nbgrader/solution") != json::value(true);
}

class NotebookReader {
public:
    explicit NotebookReader(const File& notebook) : name_(notebook.name) {
        const json::value top = parse(decode_text(notebook.content));
        const std::int64_t* version = member_at(top, "/nbformat").if_int64();
        if (version == nullptr) refuse_damage("it has no \"nbformat\"");
        if (*version != 3 && *version != 4)
            throw InputError(name_, fmt::format("is a notebook of version {}, and not of 3 or 4", *version),
                             "save it again with Jupyter");
        is_old_ = *version == 3;
        for (const char* place : {"/metadata/kernelspec/language", "/metadata/language_info/name",
                                  "/metadata/kernel_info/language", "/metadata/language"}) {
            if (names_python(string_at(top, place))) break;
        }
        if (!is_old_) add_cells(top);
        for (const json::value& sheet : is_old_ ? list_at(top, "worksheets") : json::array())
            add_cells(sheet);
    }

    std::vector<CodeCell> cells;

private:
    [[noreturn]] void refuse_damage(const std::string& sign) const {
        throw InputError(name_, "is a damaged notebook: " + sign,
                         "open it in Jupyter, Colab or VS Code, and save it again");
    }

    [[noreturn]] void refuse_length() const {
        throw InputError(
            name_,
            fmt::format("is too long, even without its outputs: the code may have {} and {} lines",
                        format_size(max_notebook_code), max_notebook_lines),
            "keep only the program's cells");
    }

    /// Leaves out the stored outputs before parsing. They can hold millions of values, and also NaN and
    /// halves of surrogate pairs, which Python writes and a JSON parser refuses.
    std::string without_outputs(std::string_view text) const {
        std::string kept;
        std::string_view key;
        std::size_t values = 0;
        for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
            const char c = text[at];
            const bool opens = c == '[' || c == '{';
            if (opens && (key == R"("outputs")" || key == R"("attachments")" || key == R"("widgets")")) {
                end = end_of_json_container(text, at);
                kept += "null";
            } else {
                end = c == '"' ? end_of_json_string(text, at) : at + 1;
                kept += text.substr(at, end - at);
            }
            if (c != ':' && !is_space(c)) key = text.substr(at, end - at);
            if ((opens || c == ',') && ++values > max_notebook_values) refuse_length();
        }
        return kept;
    }

    json::value parse(std::string_view text) const {
        if (trim(text).empty()) refuse_damage("the file is empty");
        if (!trim(text).starts_with('{'))
            throw InputError(name_, "is not a notebook, since it starts with " + in_quotes(trim(text)),
                             "download the .ipynb file itself, or name a Python script .py");
        json::error_code error;
        json::value top = json::parse(without_outputs(text), error);
        if (!error) return top;
        if (contains(text, "\n<<<<<<< ")) refuse_damage("it has the marks of a merge conflict");
        refuse_damage(error == json::error::incomplete ? "it is cut short" : "it is not valid JSON");
    }

    /// Returns false if no language is named, and throws for any language but Python. VS Code writes
    /// "plaintext" until a kernel is chosen.
    bool names_python(std::string_view language) const {
        if (language.empty() || language == "plaintext") return false;
        if (contains(ascii_lower(language), "python")) return true;
        throw InputError(name_, "is a notebook in " + in_quotes(language) + ", and not in Python",
                         "hand in the code as a source file");
    }

    const json::array& list_at(const json::value& value, const std::string& key) const {
        const json::array* list = member_at(value, "/" + key).if_array();
        if (list == nullptr) refuse_damage("it has no list of " + key);
        return *list;
    }

    std::string source_of(const json::value& cell) const {
        const json::value& source = member_at(cell, is_old_ ? "/input" : "/source");
        Words lines;
        for (const json::value& line : source.is_array() ? source.get_array() : json::array(1, source)) {
            if (!line.is_string()) refuse_damage(fmt::format("the code of cell {} is not text", count_));
            lines.emplace_back(line.get_string());
        }
        // Early writers of version 3 left out the line ends.
        const bool lacks_line_ends = is_old_ && !lines.empty() && !lines.front().ends_with('\n');
        return replace_all(replace_all(join(lines, lacks_line_ends ? "\n" : ""), "\r\n", "\n"), "\r", "\n");
    }

    void add_cells(const json::value& holder) {
        for (const json::value& cell : list_at(holder, "cells")) {
            ++count_;
            const std::string_view type = string_at(cell, "/cell_type");
            if (type.empty()) refuse_damage(fmt::format("cell {} has no type", count_));
            if (type != "code" || is_skipped_cell(cell)) continue;
            names_python(string_at(cell, "/language"));
            cells.push_back({count_, source_of(cell)});
            code_size_ += cells.back().source.size();
            lines_ += static_cast<std::size_t>(std::ranges::count(cells.back().source, '\n')) + 1;
            if (code_size_ > max_notebook_code || lines_ > max_notebook_lines) refuse_length();
        }
    }

    std::string name_;
    bool is_old_ = false;
    std::size_t count_ = 0;
    Bytes code_size_ = 0;
    std::size_t lines_ = 0;
};

}  // namespace

std::vector<CodeCell> code_cells_of(const File& notebook) {
    return NotebookReader(notebook).cells;
}

}  // namespace grader::runner
