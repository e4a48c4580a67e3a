#include "authoring/new_problem.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "authoring/export/export.hpp"
#include "base/base.hpp"
#include "base/digest.hpp"
#include "base/display.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace grader::authoring {
namespace {

std::string random_uuid() {
    const std::string hex = fmt::format("{:016x}{:016x}", random_number(), random_number());
    return fmt::format("{}-{}-4{}-8{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 3),
                       hex.substr(15, 3), hex.substr(18, 12));
}

/// Returns "Two sum" for "two-sum".
std::string title_for(const fs::path& folder) {
    std::string title = replace_all(replace_all(base_name(folder), "-", " "), "_", " ");
    if (!title.empty() && title.front() >= 'a' && title.front() <= 'z')
        title.front() = static_cast<char>(title.front() - 'a' + 'A');
    return title;
}

}  // namespace

std::vector<std::string> new_problem(const fs::path& folder, const std::string& type) {
    const std::vector<std::string> types = {"pass-fail", "checker", "scoring", "interactive"};
    if (std::ranges::count(types, type) == 0)
        throw InputError("--type", "cannot be " + in_quotes(type), suggestion(type, types));
    return copy_template(type, folder);
}

void require_new_folder(const fs::path& folder) {
    std::error_code error;
    if (folder.empty() ||
        (fs::exists(folder, error) && !(fs::is_directory(folder, error) && fs::is_empty(folder, error))))
        throw InputError(folder, "is there already", "choose a new or an empty folder");
}

std::vector<std::string> copy_template(const std::string& name_of_template, const fs::path& folder) {
    require_new_folder(folder);
    std::vector<std::string> names;
    for (const auto& [path, model] : problem_templates()) {
        if (!path.starts_with(name_of_template + "/")) continue;
        const std::string& name = names.emplace_back(path.substr(name_of_template.size() + 1));
        std::string content(model);
        if (name == "problem.yaml") {
            content = replace_all(content, "00000000-0000-0000-0000-000000000000", random_uuid());
            content = replace_all(content, "name: New problem", "name: " + quoted_value(title_for(folder)));
        }
        write_new_file(folder, name, content);
    }
    return names;
}

void write_new_file(const fs::path& folder, const std::string& name, std::string_view content,
                    bool executable) {
    try {
        write_file_atomically(folder / name, content, executable ? 0777 : 0666);
    } catch (const std::system_error& failure) {
        throw InputError(folder, "cannot be written: " + failure.code().message(), "choose another folder");
    }
}

}  // namespace grader::authoring
