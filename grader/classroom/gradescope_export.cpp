#include <fmt/core.h>
#include <link.h>
#include <sys/auxv.h>

#include "base/installation.hpp"
#include "base/libarchive.hpp"
#include "base/text.hpp"
#include "classroom/assets.hpp"
#include "classroom/gradescope.hpp"
#include "report/json.hpp"

namespace grader {
namespace {

/// Gradescope's image has other libraries than this machine, so ours go along, with their loader. All lie in
/// one folder, where grader then looks for its sandbox helper.
void add_this_program(Export& result) {
    result.files["program/grader"] = {DataFile(this_program()), true};
    result.files["program/grader-sandbox"] = {DataFile(sandbox_helper_program()), true};
    const auto add_library = [](dl_phdr_info* library, std::size_t, void* files) {
        const fs::path path = library->dlpi_name;
        const bool is_loader = library->dlpi_addr == ::getauxval(AT_BASE);
        if (path.is_absolute())
            static_cast<Export*>(files)
                ->files["program/" + (is_loader ? "loader" : path.filename().string())] = {DataFile(path),
                                                                                           is_loader};
        return 0;
    };
    archive_library();
    ::dl_iterate_phdr(add_library, &result);
}

std::string exported_task(const Task& task, const std::string& folder) {
    const Showing& showing = task.showing;
    const auto level = [](Disclosure disclosure) {
        return disclosure_names()[static_cast<std::size_t>(disclosure)];
    };
    std::string text = fmt::format("  - id: {}\n    package: {}/package\n    time_limit: {}\n",
                                   quoted_value(task.id), folder, to_seconds(task.problem.limits.time));
    text += fmt::format("    show: {{samples: {}, secret: {}, like_samples: {}}}\n", level(showing.samples),
                        level(showing.secret), yaml_list(showing.like_samples));
    if (task.points) text += fmt::format("    points: {}\n", task.points->to_string());
    if (!task.patterns.empty()) text += fmt::format("    files: {}\n", yaml_list(task.patterns));
    if (!task.starter.empty()) text += fmt::format("    starter: {}/starter\n", folder);
    return text;
}

std::string install_commands(const std::vector<const Recipe*>& recipes) {
    constexpr std::string_view lead = "sudo apt install ";
    std::string commands;
    for (const Recipe* recipe : recipes) {
        if (!recipe->install.starts_with(lead)) continue;
        Words words = split_words(recipe->install.substr(lead.size()));
        words.insert(words.begin(), {"need", recipe->tool});
        commands += shell_command(words) + "\n";
    }
    return commands;
}

}  // namespace

Export gradescope_autograder(const Assignment& assignment, const std::vector<Export>& packages,
                             const std::vector<const Recipe*>& recipes) {
    Export result;
    std::string own =
        fmt::format("name: {}\ntime_zone: {}\nearlier: []\nproblems:\n", quoted_value(assignment.name),
                    assignment.time_zone.empty() ? "UTC" : assignment.time_zone);
    for (std::size_t index = 0; index < packages.size(); ++index) {
        const Task& task = assignment.tasks[index];
        const std::string folder = fmt::format("problem{}", index + 1);
        own += exported_task(task, folder);
        for (const auto& [name, file] : packages[index].files) {
            // The time limit is set, so the solutions need not leave the house.
            if (!name.starts_with("submissions/"))
                result.files[fmt::format("assignment/{}/package/{}", folder, name)] = file;
        }
        result.add(fmt::format("assignment/{}/starter", folder), task.starter);
        result.losses.insert(packages[index].losses.begin(), packages[index].losses.end());
    }
    result.add("assignment/assignment.yaml",
               assignment.settings.overridden_by(Yaml::parse(own, "assignment.yaml")).dump() + "\n");
    result.add("setup.sh",
               replace_all(classroom_asset("setup.sh"), "# The languages.\n", install_commands(recipes)),
               true);
    result.add("run_autograder", std::string(classroom_asset("run_autograder.sh")), true);
    add_this_program(result);
    return result;
}

}  // namespace grader
