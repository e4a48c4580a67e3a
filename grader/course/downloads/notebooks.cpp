#include "course/downloads/notebooks.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/base.hpp"
#include "base/text.hpp"
#include "runner/language/notebook.hpp"

namespace grader::course {

void convert_handed_notebooks(std::vector<HandedFile>& files) {
    // A platform that keeps every attempt can have several files of one name.
    std::multimap<std::string, const HandedFile*> scripts;
    for (const HandedFile& file : files) {
        if (file.name.ends_with(".py")) scripts.emplace(file.name, &file);
    }
    for (HandedFile& file : files) {
        if (file.kind != FileKind::source || !file.fault.empty() || !runner::is_notebook(file.name)) continue;
        try {
            File script = runner::script_of_notebook({file.name, false, std::exchange(file.content, "")});
            const auto [first, end] = scripts.equal_range(runner::script_name_of(file.name));
            const auto is_same = [&](const auto& twin) {
                return twin.second->fault.empty() &&
                       runner::have_same_code(twin.second->content, script.content);
            };
            if (first == end) {
                file.name = script.name;
            } else {
                file.name = std::all_of(first, end, is_same) ? "" : file.name + ".py";
            }
            file.content = std::move(script.content);
        } catch (const InputError& error) {
            file.fault = error.diagnostics().front().message;
        }
    }
    std::erase_if(files, [](const HandedFile& file) { return file.name.empty(); });
}

bool keeps_name_of_notebook(const HandedFile& file) {
    return ascii_lower(file.name).ends_with(".ipynb.py");
}

}  // namespace grader::course
