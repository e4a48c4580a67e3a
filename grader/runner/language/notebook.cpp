#include "runner/language/notebook.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/base.hpp"
#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "runner/language/ipython.hpp"
#include "runner/language/notebook_cells.hpp"

namespace grader::runner {
namespace {

constexpr std::string_view notebook_ending = ".ipynb";

bool imports_module(std::string_view script, const std::string& module) {
    const auto is_module = [&](const std::string& word) {
        return word == module || word.starts_with(module + ".");
    };
    return std::ranges::any_of(python_code_lines(script), [&](const std::string& line) {
        const Words words = split_words(replace_all(line, ",", " "));
        if (words.size() < 2) return false;
        if (words[0] == "from") return is_module(words[1]);
        return words[0] == "import" && std::ranges::any_of(words, is_module);
    });
}

}  // namespace

bool is_notebook(std::string_view name) {
    return ascii_lower(name).ends_with(notebook_ending);
}

std::string script_name_of(std::string_view name) {
    if (!is_notebook(name)) return std::string(name);
    return std::string(name.substr(0, name.size() - notebook_ending.size())) + ".py";
}

File script_of_notebook(const File& notebook) {
    std::string script = script_of_cells(code_cells_of(notebook), notebook.name);
    const bool hides_a_module = imports_module(script, fs::path(notebook.name).stem());
    return {hides_a_module ? notebook.name + ".py" : script_name_of(notebook.name), false, std::move(script)};
}

bool have_same_code(std::string_view one, std::string_view other) {
    return python_code_lines(decode_text(one)) == python_code_lines(decode_text(other));
}

void convert_notebooks(Files& files) {
    Files scripts;
    for (const File& file : files) {
        if (!is_notebook(file.name)) continue;
        File script = script_of_notebook(file);
        const File* twin = find_file(files, script_name_of(file.name));
        if (twin == nullptr) twin = find_file(files, script.name);
        if (twin == nullptr) twin = find_file(scripts, script.name);
        if (twin == nullptr) {
            scripts.push_back(std::move(script));
        } else if (!have_same_code(twin->content, script.content)) {
            throw InputError(file.name, fmt::format("is beside {}, which has other code", twin->name),
                             "keep only the one that is meant");
        }
    }
    std::erase_if(files, [](const File& file) { return is_notebook(file.name); });
    std::ranges::move(scripts, std::back_inserter(files));
}

}  // namespace grader::runner
