#include "runner/language/compile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "base/display.hpp"
#include "base/files.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "runner/language/file_names.hpp"
#include "runner/language/hints.hpp"
#include "runner/language/parts.hpp"
#include "runner/language/snapshot_plans.hpp"
#include "runner/language/sources.hpp"
#include "runner/language/working_folder.hpp"

namespace grader::runner {
namespace {

constexpr std::size_t shown_compiler_lines = 20;
constexpr Bytes largest_build = 512 * MiB;
constexpr Bytes longest_source_list = 40 * KiB;
constexpr const char* compiler_archive_name = ".archive";

Action compiler_action(const Words& command, const PreparedSources& sources, const Toolchain& toolchain,
                       const ToolLimits& limits) {
    auto values = toolchain.placeholders();
    values["sources"] = sources.source_names;
    values["c_sources"] = sources.c_sources;
    values["folders"] = sources.folders;
    values["memory_mib"] = {std::to_string(limits.memory / MiB)};
    return build_action(expand(command, values), toolchain, limits);
}

Action with_options(Action action, const Words& options) {
    Words& arguments = action.request.command.arguments;
    arguments.insert(arguments.begin() + 1, options.begin(), options.end());
    return action;
}

Action with_precompiled_header(const Action& plain, Files files, const Toolchain& toolchain,
                               Executor& executor, const std::stop_token& stop) {
    const Recipe& recipe = *toolchain.recipe;
    const File wrapper{wrapper_header, false, "#include <" + recipe.precompiled_header + ">\n"};
    Action making = own_source_action(recipe.precompile, wrapper, toolchain);
    making.label = "precompile " + recipe.precompiled_header;

    Action quick = with_options(plain, {"-include", wrapper_header});
    quick.request.lent = made_once(std::move(making), wrapper.name + ".gch", executor, stop);
    put_file(files, wrapper);
    quick.request.files = Blob(pack(std::move(files)));
    quick.unwanted_files.push_back(wrapper.name);
    return quick;
}

Action with_compiler_archive(const Action& plain, const Toolchain& toolchain, Executor& executor,
                             const std::stop_token& stop) {
    const Recipe& recipe = *toolchain.recipe;
    Action making = with_options(own_source_action(recipe.compile, recipe.self_test, toolchain),
                                 recipe.compiler_archive.make);
    making.label = "archive the " + recipe.name + " compiler";

    Action quick = with_options(plain, recipe.compiler_archive.use);
    quick.request.lent = made_once(std::move(making), compiler_archive_name, executor, stop);
    return quick.request.lent ? quick : plain;
}

ActionResult run_compiler(const Submission& submission, const PreparedSources& sources,
                          const Toolchain& toolchain, const ToolLimits& limits, Executor& executor,
                          const std::stop_token& stop, KeptBuilds kept) {
    const Recipe& recipe = *toolchain.recipe;
    Action plain = compiler_action(recipe.compile, sources, toolchain, limits);
    // A user's recipe may replace the compiler by a command such as `make`, which would not know the option.
    for (const std::string& macro :
         recipe.macro_option.empty() || !recipe.is_told_its_sources() ? Words() : submission.macros)
        plain = with_options(std::move(plain), {recipe.macro_option + macro});
    plain.label = "compile " + submission.name;
    plain.request.files = Blob(pack(sources.files));
    plain.snapshot = plan_for_compiling(toolchain, sources.files, sources.source_names, limits);
    if (kept == KeptBuilds::successes) plain.remember_if = exits_cleanly;
    plain.uses_cache = kept != KeptBuilds::none;
    // The sources are dropped from the build's output. The output then stays the same when only a comment
    // changes, so the program's cached runs are reused.
    for (const File& file : sources.files) {
        if (!recipe.keep_sources && recipe.is_source_or_header(file.name))
            plain.unwanted_files.push_back(file.name);
    }
    Action quick = plain;
    if (!recipe.precompile.empty() && all_start_by_including(sources, recipe, recipe.precompiled_header)) {
        quick = with_precompiled_header(plain, sources.files, toolchain, executor, stop);
    } else if (!recipe.compiler_archive.make.empty() &&
               find_file(sources.files, compiler_archive_name) == nullptr) {
        quick = with_compiler_archive(plain, toolchain, executor, stop);
    }
    if (quick.request.command.arguments != plain.request.command.arguments) {
        ActionResult outcome = executor.run(std::move(quick), stop);
        // A failed compilation is repeated without the precompiled header or compiler archive, so that a
        // damaged cache file can never cause a compile error.
        if (!outcome.result.ended_by_itself() || outcome.result.exited_with(0)) return outcome;
        plain.snapshot.reset();
    }
    ActionResult outcome = executor.run(plain, stop);
    const bool was_rejected = outcome.result.ending == Ending::exited && outcome.result.code != 0;
    if (!was_rejected || !submission.may_be_older || recipe.older_standard.empty() ||
        !recipe.is_told_its_sources())
        return outcome;
    std::ranges::copy(recipe.older_standard, std::back_inserter(plain.request.command.arguments));
    ActionResult older = executor.run(std::move(plain), stop);
    return older.result.exited_with(0) || !is_repeatable(older.result) ? older : outcome;
}

std::string with_hints(Words parts, const PreparedSources& sources, const Recipe& recipe,
                       std::string_view output, bool problem_adds_main = false) {
    Files code;
    std::ranges::copy_if(sources.files, std::back_inserter(code),
                         [&](const File& file) { return recipe.is_source_or_header(file.name); });
    for (const std::string& hint : compile_hints(code, output, problem_adds_main))
        parts.push_back("hint: " + hint);
    return join(parts, "\n");
}

std::string describe_failure(const RunOutcome& outcome, const PreparedSources& sources, const Recipe& recipe,
                             const ToolLimits& limits, const Files& included) {
    const std::string output =
        replace_all(fmt::format("\n{}{}", outcome.errors.view(), abridged(outcome.output.view(), 64 * KiB)),
                    "\n./", "\n")
            .substr(1);
    Words parts = {outcome.result.ending == Ending::exited
                       ? "the " + recipe.name + " source does not compile"
                       : "the compiler " + describe_ending(outcome.result, limits)};
    if (contains(output, "File size limit exceeded") || contains(output, "No space left on device"))
        parts.push_back("hint: a build may take " + format_size(largest_build) +
                        "; a large global array with an initial value is stored in it whole");
    if (!trim(output).empty()) parts.push_back(first_errors(output));
    const auto has_main = [&](const File& file) { return may_start_a_program(file, recipe); };
    return with_hints(parts, sources, recipe, output, std::ranges::any_of(included, has_main));
}

/// Returns whether `built` holds class files of Java 25 or later, whose major version is at least 69.
bool is_for_java_25(const Blob& built) {
    return std::ranges::any_of(unpack(built.view()), [](const File& file) {
        return file.name.ends_with(".class") && file.content.size() > 7 && file.content[7] >= 69;
    });
}

}  // namespace

Action own_source_action(const Words& command, const File& source, const Toolchain& toolchain) {
    Action action = compiler_action(command, {{}, {source.name}}, toolchain, {});
    action.request.files = Blob(pack({source}));
    return action;
}

std::optional<LentFile> made_once(Action action, const std::string& name, Executor& executor,
                                  const std::stop_token& stop) {
    static OncePerKey<std::string, std::unique_ptr<std::mutex>> locks;
    const std::lock_guard lock(*locks.get(name, std::make_unique<std::mutex>));
    const std::optional<fs::path> path = executor.keep_file(std::move(action), name, stop);
    return path ? std::optional(LentFile{name, *path}) : std::nullopt;
}

Action build_action(Words command, const Toolchain& toolchain, ToolLimits limits) {
    auto values = toolchain.placeholders();
    values["memory_mib"] = {std::to_string(limits.memory / MiB)};
    limits.output = largest_build;
    Action action{"", {}, toolchain.fingerprint};
    action.request.collect = ".";
    action.request.command.arguments = std::move(command);
    action.request.command.environment = toolchain.environment(values);
    action.request.command.environment.push_back(toolchain.path_variable());
    action.request.command.limits = run_limits(limits);
    action.request.command.limits.stack = toolchain.recipe->stack.value_or(64 * MiB);
    return action;
}

std::string first_errors(std::string_view output) {
    const std::vector<std::string_view> lines = split_lines(output);
    // The linker's errors do not contain the word "error".
    auto first = std::ranges::find_if(lines, [](std::string_view line) {
        return contains(line, "error:") || contains(line, "error[") || contains(line, "ld: ") ||
               contains(line, "): in function") || contains(line, "relocation truncated");
    });
    if (first == lines.end()) first = lines.begin();
    // gcc names the function on the line before.
    if (first != lines.begin() && contains(*(first - 1), ": In ")) --first;
    const auto skipped = first == lines.end() ? 0 : static_cast<std::size_t>(first->data() - output.data());
    const bool has_more = static_cast<std::size_t>(lines.end() - first) > shown_compiler_lines;
    return first_lines(output.substr(skipped), shown_compiler_lines) + (has_more ? "\n..." : "");
}

Build compile(const Submission& submission, const Toolchain& toolchain, const ToolLimits& limits,
              Executor& executor, const std::stop_token& stop, KeptBuilds kept, const Files& included) {
    const Recipe& recipe = *toolchain.recipe;
    const PreparedSources sources = prepare_sources(submission, recipe);
    if (sources.source_names.empty()) {
        return {std::nullopt,
                fmt::format("there is no {} source file ({})", recipe.name, join(recipe.extensions, ", "))};
    }
    if (std::optional<std::string> fault = fault_in_file_names(sources.files))
        return {std::nullopt, std::move(*fault)};
    // The sandbox takes a command of 128 KiB at most.
    if (join(sources.source_names, " ").size() + join(sources.folders, " -I").size() > longest_source_list)
        return {std::nullopt, "the names of the sources take more than " + format_size(longest_source_list)};
    Blob files(recipe.compile.empty() ? pack(sources.files) : "");
    if (!recipe.compile.empty()) {
        const ActionResult outcome =
            run_compiler(submission, sources, toolchain, limits, executor, stop, kept);
        if (outcome.result.ending == Ending::cannot_start) {
            throw CompilerCannotStart("the compiler " + describe_ending(outcome.result, limits));
        }
        if (!outcome.result.exited_with(0))
            return {std::nullopt, describe_failure(outcome, sources, recipe, limits, included),
                    !is_repeatable(outcome.result)};
        files = outcome.files;
    }
    if (!sources.entry_point_fault.empty() && !(sources.needs_java_25 && is_for_java_25(files)))
        return {std::nullopt, with_hints({sources.entry_point_fault}, sources, recipe, "")};
    Program program{submission.name, files, &toolchain, sources.entry_point};
    if (recipe.python_packages) start_within_python_package(program);
    const bool starts_in_a_file = recipe.entry_point == EntryPointKind::file;
    if (recipe.entry_point == EntryPointKind::java_class ||
        recipe.entry_point == EntryPointKind::kotlin_class)
        show_resources_in_package(program, submission.own_file);
    arrange_working_folder(program, starts_in_a_file ? sources.entry_point : submission.own_file,
                           sources.files, recipe);
    // A self-test is run only once, and must show that the ordinary start works.
    if (submission.files.size() > 1 || submission.files.front().content != recipe.self_test.content)
        program.snapshot = plan_for_running(program, executor, stop);
    return {std::move(program)};
}

}  // namespace grader::runner
