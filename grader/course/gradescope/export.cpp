#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/display.hpp"
#include "base/json.hpp"
#include "base/portable_copy.hpp"
#include "base/text.hpp"
#include "course/assets.hpp"
#include "course/gradescope/gradescope.hpp"
#include "judge/exercise/builder.hpp"
#include "runner/language/language.hpp"

namespace grader::course {
namespace {

/// Gradescope's container image has other shared libraries than this machine, so the copy must be portable.
void add_this_program(authoring::Export& result) {
    const std::string folder = "program/";
    for (const PortableFile& file : portable_files())
        result.files[folder + file.name] = {problem::DataFile(file.source), file.executable};
    result.add(folder + portable_launcher_name, std::string(portable_launcher), true);
}

std::string exported_task(const Task& task, const std::string& folder) {
    const FeedbackPolicy& feedback_policy = task.feedback_policy;
    std::string text = fmt::format("  - id: {}\n    package: {}/package\n", quoted_value(task.id), folder);
    text += fmt::format("    show: {{samples: {}, secret: {}, like_samples: {}}}\n",
                        name_of(feedback_policy.samples), name_of(feedback_policy.secret),
                        authoring::yaml_list(feedback_policy.like_samples));
    if (task.points) text += fmt::format("    points: {}\n", task.points->to_string());
    if (!task.patterns.empty()) text += fmt::format("    files: {}\n", authoring::yaml_list(task.patterns));
    if (!task.starter.empty()) text += fmt::format("    starter: {}/starter\n", folder);
    return text;
}

std::string install_commands(const std::vector<const runner::Recipe*>& recipes,
                             const std::vector<NeededLibrary>& libraries) {
    constexpr std::string_view lead = "sudo apt install ";
    std::string commands;
    for (const runner::Recipe* recipe : recipes) {
        if (!recipe->install.starts_with(lead)) continue;
        Words words = split_words(recipe->install.substr(lead.size()));
        words.insert(words.begin(), {"need", recipe->tool});
        commands += shell_command(words) + "\n";
    }
    for (const auto& [recipe, requirement] : libraries)
        commands += shell_command(Words{"need_library", recipe->code, recipe->tool, requirement.name,
                                        requirement.package}) +
                    "\n";
    return commands;
}

/// Tells the instructor which container and timeout to choose, since a zip cannot carry those settings.
/// Gradescope's smallest container has half a CPU and 768 MiB, and each of the three larger containers has
/// twice as much as the one before.
void tell_container_settings(const Assignment& assignment, authoring::Export& result) {
    constexpr Bytes smallest_memory = 768 * MiB;
    constexpr Bytes for_grader = 256 * MiB;
    constexpr double max_cpus = 4;
    constexpr int default_minutes = 10;
    constexpr int max_minutes = 40;
    Bytes needed = 0;
    double seconds = 0;
    for (const Task& task : assignment.tasks) {
        const problem::Problem& problem = task.problem;
        needed = std::max(needed, problem.limits.memory + for_grader);
        seconds +=
            to_seconds(problem.limits.time) * static_cast<double>(problem.tests.size()) * problem.max_passes;
    }
    double cpus = 0.5;
    Bytes memory = smallest_memory;
    for (; memory < needed && cpus < max_cpus; memory *= 2) cpus *= 2;
    if (memory < needed) {
        result.losses.insert(fmt::format("a memory limit above {}, since its largest container has {}",
                                         format_size(memory - for_grader), format_size(memory)));
    } else if (memory > smallest_memory) {
        result.omissions.insert(
            fmt::format("the container's size: under \"Autograder Settings\", choose at least {:.1f} CPU, "
                        "{:.1f}GB RAM, or set "
                        "each memory limit to {} at most",
                        cpus, static_cast<double>(memory) / static_cast<double>(GiB),
                        format_size(smallest_memory - for_grader)));
    }
    // A program may use up the time limit on every test, and one more minute is for compiling.
    const int minutes = static_cast<int>(std::ceil(seconds / std::min(cpus, 1.0) / 60)) + 1;
    if (minutes > max_minutes) {
        result.losses.insert(fmt::format(
            "tests that may take {} minutes, since it stops an autograder after {}", minutes, max_minutes));
    } else if (minutes > default_minutes) {
        result.omissions.insert(
            fmt::format("the timeout: under \"Autograder Settings\", allow at least {} minutes", minutes));
    }
}

/// Lists the extensions and overrides that may never apply. An e-mail address is the only identifier that
/// Gradescope always passes to an autograder, and an autograder cannot report a student identifier that
/// matches nobody, because it sees one student at a time.
void list_students_without_address(const Assignment& assignment, authoring::Export& result) {
    const auto check = [&](const char* what, const std::string& student) {
        if (!contains(student, "@"))
            result.losses.insert(fmt::format(
                "the {} for {} reliably, unless you name that student by their e-mail address there", what,
                in_quotes(student)));
    };
    for (const Extension& extension : assignment.extensions) check("extension", extension.student.text());
    for (const Override& change : assignment.overrides) check("override", change.student.text());
}

}  // namespace

authoring::Export gradescope_autograder(const Assignment& assignment,
                                        const std::vector<authoring::Export>& packages,
                                        const std::vector<const runner::Recipe*>& recipes,
                                        const std::vector<NeededLibrary>& libraries,
                                        const std::string& language) {
    authoring::Export result;
    std::string own =
        fmt::format("name: {}\ntime_zone: {}\nearlier: []\nproblems:\n", quoted_value(assignment.name),
                    assignment.time_zone.empty() ? "UTC" : assignment.time_zone);
    for (std::size_t index = 0; index < packages.size(); ++index) {
        const Task& task = assignment.tasks[index];
        const std::string folder = fmt::format("problem{}", index + 1);
        own += exported_task(task, folder);
        if (task.gives_failing_input)
            result.omissions.insert("failing_input, which only \"grader grade\" obeys");
        for (const auto& [name, file] : packages[index].files)
            result.files[fmt::format("assignment/{}/package/{}", folder, name)] = file;
        result.add(fmt::format("assignment/{}/starter", folder), task.starter);
    }
    result.add("assignment/assignment.yaml",
               assignment.settings.overridden_by(Yaml::parse(own, "assignment.yaml")).dump() + "\n");
    result.add(
        "setup.sh",
        replace_all(classroom_asset("setup.sh"), "# The languages.\n", install_commands(recipes, libraries)),
        true);
    result.add("find_requirement.sh", std::string(judge::harness_files().at("find_requirement.sh")), true);
    const std::string flags = language.empty() ? "" : shell_command(Words{"--language", language});
    result.add("run_autograder",
               replace_all(classroom_asset("run_autograder.sh"), "flags=()", "flags=(" + flags + ")"), true);
    tell_container_settings(assignment, result);
    list_students_without_address(assignment, result);
    if (!assignment.rubric.empty() || fs::exists(assignment.marks_file))
        result.omissions.insert("the rubric and the marks: use Gradescope's manual grading for them");
    if (const std::optional<fs::path> own_recipes = runner::Languages::override_folder();
        own_recipes && !entries_of(*own_recipes).empty())
        result.losses.insert("the language recipes in " + own_recipes->string());
    add_this_program(result);
    return result;
}

}  // namespace grader::course
