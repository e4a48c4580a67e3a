#include "judge/exercise/builder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/files.hpp"
#include "runner/language/file_tree.hpp"
#include "runner/language/hints.hpp"
#include "runner/language/snapshot_plans.hpp"

namespace grader::judge {
namespace {

/// Drops the lines of a compiler's output that quote a test's code or name its function, because the test may
/// be hidden. javac quotes a line without any mark, and puts a caret beneath it.
std::string without_test_code(std::string_view output, const problem::Exercise& exercise) {
    std::string kept;
    const std::vector<std::string_view> lines = split_lines(output);
    bool is_about_a_test = false;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const std::string_view line = lines[index];
        const bool is_quoted =
            trim(line) == "^" || (index + 1 < lines.size() && trim(lines[index + 1]) == "^");
        if (!is_quoted && !line.starts_with(' ')) {
            is_about_a_test = std::ranges::any_of(exercise.test_sources, [&](const std::string& name) {
                return contains(line, runner::file_name_of(name) + ":");
            });
        }
        const bool names_a_function = contains(line, ": In ") || contains(line, ": in function ");
        if (!names_a_function && !(is_about_a_test && is_quoted)) kept.append(line).push_back('\n');
    }
    return kept;
}

/// The linker repeats an error for each call in the tests, after a place that tells a student nothing.
std::string with_plain_link_errors(std::string_view output) {
    constexpr const char* long_string =
        "std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >";
    std::string kept;
    for (const std::string_view line : split_lines(output)) {
        if (contains(line, "more undefined references") || line.starts_with("collect2: ")) continue;
        const std::size_t start = line.find("undefined reference to ");
        if (start == std::string_view::npos) {
            kept.append(line).push_back('\n');
            continue;
        }
        const std::string error = fmt::format("error: {}: it is used, but none of your files defines it\n",
                                              replace_all(line.substr(start), long_string, "std::string"));
        if (!contains(kept, error)) kept += error;
    }
    return kept;
}

}  // namespace

Files harness_of(std::string_view folder) {
    Files files;
    for (const auto& [name, content] : harness_files()) {
        if (name.starts_with(folder))
            files.push_back(
                {std::string(harness_folder) + name.substr(folder.size()), false, std::string(content)});
    }
    return files;
}

runner::Action Builder::action_for(const Words& command, const Files& files) const {
    runner::Action action = runner::build_action(command, toolchain, limits);
    action.label = "build for an exercise";
    action.request.files = Blob(pack(files));
    action.uses_cache = kept != runner::KeptBuilds::none;
    if (kept == runner::KeptBuilds::successes) action.remember_if = runner::exits_cleanly;
    return action;
}

Files Builder::run_action(const runner::Action& action, const std::string& failure) const {
    const runner::ActionResult outcome = executor.run(action, stop);
    if (outcome.result.exited_with(0)) return unpack(outcome.files.view());
    const std::string ending = runner::describe_ending(outcome.result, limits);
    if (outcome.result.ending == runner::Ending::cannot_start)
        throw std::runtime_error(action.request.command.arguments.front() + " " + ending);

    const std::string_view said = outcome.errors.size() > 0 ? outcome.errors.view() : outcome.output.view();
    std::string output = replace_all("\n" + abridged(said, 64 * KiB), "\n./", "\n").substr(1);
    if (!exercise.test_sources.empty()) output = without_test_code(with_plain_link_errors(output), exercise);
    Words parts = {outcome.result.ending == runner::Ending::exited ? failure : "the build " + ending,
                   runner::first_errors(output)};
    Files files = unpack(action.request.files.view());
    std::erase_if(files, [&](const File& file) {
        return !toolchain.recipe->is_source_or_header(file.name) ||
               find_file(exercise.given, file.name) != nullptr;
    });
    for (const std::string& hint : runner::compile_hints(files, output)) parts.push_back("hint: " + hint);
    throw BuildFailure{std::string(trim(join(parts, "\n"))), !runner::is_repeatable(outcome.result)};
}

Files Builder::run_step(const Words& command, const Files& files, const std::string& failure) const {
    return run_action(action_for(command, files), failure);
}

Files Builder::run_compiler(const Words& sources, const Files& files, const std::string& failure) const {
    runner::Action action = action_for(compile_command(sources), files);
    action.snapshot = runner::plan_for_compiling(toolchain, files, sources, limits);
    return run_action(action, failure);
}

Files Builder::run_own_step(const Words& command, const Files& files) const {
    Builder own = *this;
    own.kept = runner::KeptBuilds::successes;
    own.limits = {};
    try {
        return own.run_step(command, files, "the harness for " + exercise.framework + " does not compile");
    } catch (const BuildFailure& failure) {
        throw std::runtime_error(failure.message);
    }
}

Files Builder::run_build_command(Files handed) const {
    Files given = exercise.given;
    std::erase_if(given, [&](const File& file) { return is_test_source(exercise, file); });
    Files files = merged(std::move(handed), given);
    if (exercise.build.empty()) return files;
    const std::string failure = fmt::format("the build command {} fails", in_quotes(trim(exercise.build)));
    // The given files are restored, because a student's Makefile could change them.
    return merged(run_step(bash_command("set -e\n" + exercise.build), files, failure), std::move(given));
}

Words Builder::compile_command(Words sources) const {
    auto values = toolchain.placeholders();
    values["sources"] = std::move(sources);
    values["memory_mib"] = {std::to_string(limits.memory / MiB)};
    return runner::expand(toolchain.recipe->compile, values);
}

Words bash_command(std::string script) {
    return {"/bin/bash", "-c", std::move(script)};
}

Files merged(Files files, Files winners) {
    runner::FileTree tree(std::move(winners));
    for (File& file : files) tree.add(std::move(file));
    return tree.take();
}

Words paths_with(const Files& files, const Words& extensions) {
    Words paths;
    for (const File& file : files) {
        if (std::ranges::count(extensions, fs::path(file.name).extension().native()) > 0)
            paths.push_back("./" + file.name);
    }
    std::ranges::sort(paths);
    return paths;
}

bool is_test_source(const problem::Exercise& exercise, const File& file) {
    return std::ranges::count(exercise.test_sources, file.name) > 0;
}

}  // namespace grader::judge
