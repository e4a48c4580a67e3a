#include <fmt/core.h>

#include "authoring/export/export.hpp"
#include "authoring/new_problem.hpp"
#include "base/archive.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "course/assets.hpp"
#include "course/assignment.hpp"

namespace grader::course {
namespace {

bool loads_as_package(const fs::path& path) {
    try {
        Diagnostics unheard;
        problem::load_package(path, unheard);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

std::vector<std::string> packages_in(const fs::path& folder) {
    std::vector<std::string> names;
    for (const fs::path& parent : {folder / "problems", folder}) {
        for (const fs::path& path : entries_of(parent)) {
            const bool may_be_one =
                (fs::is_directory(path) || is_archive_name(path)) && path != folder / "problems";
            if (may_be_one && loads_as_package(path)) names.push_back(path.lexically_relative(folder));
        }
    }
    return names;
}

}  // namespace

void new_assignment(const fs::path& path, const std::function<void(const fs::path&)>& make_problem) {
    std::error_code error;
    if (is_assignment(path))
        throw InputError(path, "holds an assignment already, or is named like one", "name a new folder");
    if (path.empty() || (fs::exists(path, error) && !fs::is_directory(path, error)))
        throw InputError(path, "is no folder", "name a new folder, or the one that holds your problems");
    std::vector<std::string> packages = packages_in(path);
    if (packages.empty()) make_problem(path / packages.emplace_back("problem1"));

    std::vector<std::string> entries;
    entries.reserve(packages.size());
    for (const std::string& package : packages)
        entries.push_back(fmt::format("  - package: {}\n    points: 100", quoted_value(package)));
    const Timestamp next_week = current_time() + std::chrono::weeks(1);
    std::string text(classroom_asset("assignment.yaml"));
    for (const auto& [key, value] : {std::pair{"zone", local_time_zone()},
                                     {"deadline", iso_timestamp(next_week).substr(0, 10)},
                                     {"first", quoted_value(fs::path(packages.front()).stem().native())},
                                     {"problems", join(entries, "\n")},
                                     {"name", quoted_value(base_name(path))}})
        text = replace_all(text, fmt::format("{{{{{}}}}}", key), value);
    authoring::write_new_file(path, "assignment.yaml", text);
}

}  // namespace grader::course
