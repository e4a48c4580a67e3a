#include "runner/language/language.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/base.hpp"
#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "runner/language/access.hpp"
#include "runner/language/file_names.hpp"
#include "runner/language/folder.hpp"
#include "runner/language/notebook.hpp"
#include "runner/language/parts.hpp"
#include "runner/language/scripts.hpp"

namespace grader::runner {
namespace {

bool is_ready_built(const File& file) {
    return is_elf(file.content) || (file.executable && file.content.starts_with("#!"));
}

/// Returns whether the files of `recipe` are merely beside a program of another kind, as "test.sh" does
/// beside "main.c".
bool only_assists(const Recipe& recipe, const Files& files, const std::vector<Recipe>& recipes) {
    return recipe.auxiliary && std::ranges::any_of(files, [&](const File& file) {
               const auto claims_it = [&](const Recipe& other) {
                   return other.detected && !other.auxiliary && other.is_source(file.name);
               };
               return std::ranges::any_of(recipes, claims_it) ||
                      (is_ready_built(file) && !recipe.is_source(file.name));
           });
}

/// Narrows `present`, the languages found in a folder, down to the ones that the program may be written in.
/// The other languages belong to a unit test, a draft, a C part of a C++ program, or a script beside
/// "main.cpp".
Words languages_of_the_program(const Words& present, const Files& files, const Languages& languages) {
    Words with_a_start;
    Words with_main;
    bool has_a_solution = false;
    for (const std::string& code : present) {
        const Recipe& recipe = *languages.find_recipe(code);
        Words stems;
        for (const File& file : files) {
            if (may_start_a_program(file, recipe) && !is_put_aside(file.name) && !is_test_of_other_code(file))
                stems.push_back(ascii_lower(fs::path(file.name).stem().native()));
        }
        if (!stems.empty()) with_a_start.push_back(code);
        if (std::ranges::count(stems, "main") > 0) with_main.push_back(code);
        has_a_solution = has_a_solution || contains(join(stems, " "), "sol");
    }
    // A file called "main" decides, unless a file such as "solution.py" may be the one that is meant.
    if (with_main.size() == 1 && !has_a_solution) return with_main;
    return with_a_start.empty() ? present : with_a_start;
}

Build take_ready_built(const Submission& submission) {
    Files files = submission.files;
    Words candidates;
    for (File& file : files) {
        const bool is_meant = submission.entry_point.empty() ? files.size() == 1 || is_ready_built(file)
                                                             : file.name == submission.entry_point;
        if (is_meant) candidates.push_back(file.name);
        file.executable = file.executable || is_meant;
    }
    if (candidates.size() != 1)
        return {std::nullopt, "it is unclear which file to run; name it with --entry-point"};
    return {Program{submission.name, Blob(pack(std::move(files))), nullptr, candidates.front()}};
}

Build noting_output_names(Build build, const Files& sources) {
    const auto names_output = [](const File& file) {
        return std::ranges::any_of(std::array{"/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"},
                                   [&](const char* name) { return contains(file.content, name); });
    };
    if (build.program) build.program->names_its_output = std::ranges::any_of(sources, names_output);
    return build;
}

}  // namespace

std::optional<fs::path> Languages::override_folder() {
    const std::optional<fs::path> config = xdg_folder("XDG_CONFIG_HOME", ".config");
    return config ? std::optional(*config / "languages") : std::nullopt;
}

Languages::Languages(std::vector<Recipe> recipes, Executor& executor)
    : recipes_(std::move(recipes)), executor_(executor) {}

const Recipe* Languages::find_recipe(const std::string& code) const {
    const auto found = std::ranges::find(recipes_, code, &Recipe::code);
    return found == recipes_.end() ? nullptr : &*found;
}

std::string Languages::detect(const Submission& submission) const {
    Words codes;
    Words present;
    for (const Recipe& recipe : recipes_) {
        codes.push_back(recipe.code);
        const auto is_source = [&](const File& file) { return recipe.is_source(file.name); };
        if (recipe.detected && std::ranges::any_of(submission.files, is_source))
            present.push_back(recipe.code);
    }
    std::erase_if(present, [&](const std::string& code) {
        return only_assists(*find_recipe(code), submission.files, recipes_);
    });
    codes.emplace_back(executable_language);
    if (const std::string& given = submission.language; !given.empty()) {
        if (std::ranges::count(codes, given) > 0) return given;
        // A near miss such as "python" means the current version.
        std::erase(codes, "python2");
        throw InputError(submission.name, "is in the unknown language " + in_quotes(given),
                         suggestion(given, codes));
    }
    const auto is_python2 = [](const File& file) {
        return file.content.starts_with("#!") && contains(first_lines(file.content, 1), "python2");
    };
    if (std::ranges::any_of(submission.files, is_python2)) {
        throw InputError(submission.name, "says on its first line that it is Python 2",
                         "port it, or choose --language python3");
    }
    if (present.size() > 1) present = languages_of_the_program(present, submission.files, *this);
    if (present.size() == 1) return present.front();
    if (present.size() > 1) {
        throw InputError(submission.name, "has sources in several languages: " + join(present, ", "),
                         "keep one language's, or choose with --language");
    }
    if (std::ranges::any_of(submission.files, is_ready_built)) return executable_language;
    if (submission.files.size() == 1 && submission.files[0].content.starts_with("MZ")) {
        throw InputError(submission.name, "is a Windows program, which cannot run here", "submit its source");
    }
    throw InputError(submission.name, "is in no language that grader knows by its file ending",
                     "rename it, or choose with --language: " + join(codes, ", "));
}

std::optional<std::string> Languages::self_test_failure(const Toolchain& toolchain,
                                                        const std::stop_token& stop) {
    const Recipe& recipe = *toolchain.recipe;
    const Digest check = Digest::of_parts(toolchain.installation, recipe.settings.dump());
    if (recipe.self_test.name.empty() || executor_.has_passed(check)) return std::nullopt;
    const ToolLimits limits;
    try {
        const Build build = compile({recipe.name + " self-test", {recipe.self_test}}, toolchain, limits,
                                    executor_, stop, KeptBuilds::none);
        if (!build.program) return build.message;
        Action action = build.program->action(limits);
        action.request.input = Blob("19 23\n");
        action.uses_cache = false;
        const ActionResult outcome = executor_.run(std::move(action), stop);
        if (!outcome.result.exited_with(0)) {
            return fmt::format("it {}\n{}", describe_ending(outcome.result, limits),
                               last_lines(outcome.errors.view(), 5));
        }
        if (trim(outcome.output.view()) != "42")
            return "given 19 and 23, it printed " + in_quotes(outcome.output.view());
        executor_.note_as_passed(check);
        return std::nullopt;
    } catch (const CompilerCannotStart& error) {
        return error.what();
    }
}

LanguageStatus Languages::find_status(const Recipe& recipe, std::optional<Toolchain>& last_offered,
                                      const std::stop_token& stop) {
    LanguageStatus status;
    find_toolchains(recipe, executor_, [&](const Toolchain& toolchain) {
        for (const fs::path& path : toolchain.needs) executor_.host().expose(path);
        last_offered = toolchain;
        // The search ends here, because the next installation would have another version and other libraries.
        if (const std::optional<std::string> closed = access_failure(toolchain, executor_, stop)) {
            status.failures.push_back(*closed);
            return true;
        }
        const std::optional<std::string> failure = self_test_failure(toolchain, stop);
        if (!failure) {
            status.toolchain = toolchain;
            return true;
        }
        status.failures.push_back(fmt::format("{} fails its self-test in the sandbox: {}",
                                              toolchain.tool.native(), trim(*failure)));
        log::detail(status.failures.back());
        // Another Python would lack the environment's libraries, and fail programs that are right.
        return toolchain.is_python_environment();
    });
    return status;
}

const LanguageStatus& Languages::status(const Recipe& recipe, const std::stop_token& stop) {
    // Checking a toolchain for changes takes some milliseconds, which is too long to spend on every student.
    constexpr std::chrono::milliseconds check_interval(100);
    StatusHistory& history = *histories_.get(recipe.code, std::make_unique<StatusHistory>);
    const std::lock_guard lock(history.mutex);
    const bool is_first = history.statuses.empty();
    if (is_first || std::chrono::steady_clock::now() - history.last_check > check_interval) {
        std::optional<Toolchain> offered;
        if (is_first || (history.watched && history.watched->stamp != history.watched->stamp_now()))
            history.statuses.push_back(find_status(recipe, offered, stop));
        if (offered) history.watched = std::move(offered);
        history.last_check = std::chrono::steady_clock::now();
    }
    return history.statuses.back();
}

const Toolchain* Languages::working_toolchain(const Recipe& recipe, const std::stop_token& stop) {
    const LanguageStatus& found = status(recipe, stop);
    if (found.toolchain) return &*found.toolchain;
    if (!found.failures.empty()) throw std::runtime_error(join(found.failures, "\n"));
    return nullptr;
}

const Toolchain* Languages::faster_toolchain(const std::string& code, const std::stop_token& stop) {
    const Recipe* recipe = find_recipe(code);
    const Recipe* faster = recipe != nullptr ? find_recipe(recipe->if_too_slow) : nullptr;
    if (faster == nullptr) return nullptr;
    return working_toolchain(*faster, stop);
}

const Toolchain& Languages::toolchain_of(const std::string& code, const std::stop_token& stop) {
    const Recipe* recipe = find_recipe(code);
    if (recipe == nullptr) throw LanguageMissing("this grader has no recipe for the language " + code);
    if (const Toolchain* toolchain = working_toolchain(*recipe, stop)) return *toolchain;
    throw LanguageMissing(fmt::format("{} is not installed; to get it: {}", recipe->name, recipe->install));
}

Build Languages::build(const Submission& submission, const ToolLimits& limits, const std::stop_token& stop,
                       KeptBuilds kept) {
    Submission copy = submission;
    return build_including(copy, {}, limits, stop, kept);
}

Build Languages::build_including(Submission& submission, const Files& included, const ToolLimits& limits,
                                 const std::stop_token& stop, KeptBuilds kept) {
    submission.entry_point = script_name_of(submission.entry_point);
    const bool has_scripts = submission.language == scripts_language;
    const Recipe* recipe = has_scripts ? nullptr : find_recipe(detect(submission));
    if (recipe == nullptr) {
        for (const File& file : included) put_file(submission.files, file);
        if (std::optional<std::string> fault = fault_in_file_names(submission.files))
            return {std::nullopt, std::move(*fault)};
        return noting_output_names(has_scripts ? build_with_scripts(submission, limits, executor_, stop)
                                               : take_ready_built(submission),
                                   submission.files);
    }
    const Toolchain& toolchain = toolchain_of(recipe->code, stop);
    std::optional<Build> first_failure;
    for (Submission& selection : ways_to_build(submission, *recipe, included)) {
        Build build = compile(selection, toolchain, limits, executor_, stop, kept, included);
        if (build.program) submission = std::move(selection);
        if (build.program || build.was_disturbed)
            return noting_output_names(std::move(build), submission.files);
        if (!first_failure) first_failure = std::move(build);
    }
    return checked_value(std::move(first_failure));
}

}  // namespace grader::runner
