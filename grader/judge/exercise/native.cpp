// This file builds a hand-in for GoogleTest, Catch2 or Unity. The harness, the hand-in and the tests are
// compiled in separate steps, so that the cache shares all it can between hand-ins, and no student's source
// sees the tests.
#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <mutex>
#include <set>

#include "base/files.hpp"
#include "judge/exercise/framework.hpp"
#include "judge/exercise/requirements.hpp"
#include "judge/exercise/reserved_names.hpp"
#include "judge/exercise/test_includes.hpp"
#include "judge/exercise/unity_runner.hpp"
#include "runner/language/file_tree.hpp"
#include "runner/language/includes.hpp"

namespace grader::judge {
namespace {

Words operator+(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

bool is_for_linker(const std::string& flag) {
    return flag.starts_with("-l") || flag.starts_with("-L") || flag.starts_with("-Wl,");
}

/// Precompiling a framework's header costs as much as three compilations. So it waits until this process has
/// seen a fourth `variant` of the files that are compiled with the header.
bool is_worth_precompiling(const std::string& includes, const Digest& variant) {
    constexpr std::size_t enough_variants = 4;
    static std::mutex mutex;
    static std::map<std::string, std::set<Digest>> variants;
    const std::lock_guard lock(mutex);
    std::set<Digest>& seen = variants[includes];
    if (seen.size() < enough_variants) seen.insert(variant);
    return seen.size() == enough_variants;
}

class NativeBuild {
public:
    explicit NativeBuild(const Builder& builder)
        : builder_(builder), exercise_(builder.exercise), recipe_(*builder.toolchain.recipe) {}

    runner::Program run(const Files& handed) const {
        Files harness = compile_harness();
        Files files = merged(handed, exercise_.given);
        Files parts = merged(compile_hand_in(handed, files), std::move(harness));
        Files linked = link(compile_tests(files), merged(files, std::move(parts)));
        std::erase_if(files, [&](const File& file) {
            return is_compiled(file.name) || recipe_.is_source_or_header(file.name);
        });
        return {"", Blob(pack(merged(std::move(files), std::move(linked)))), &builder_.toolchain};
    }

private:
    bool is_compiled(const std::string& name) const {
        return recipe_.is_source(name) || recipe_.is_c_part(name);
    }

    /// Returns the start of a command that compiles `source`, with the headers of `files` on its search path.
    Words compiler_for(const std::string& source, const Files& files) const {
        const bool is_c_part = recipe_.is_c_part(source);
        Words words = Words{builder_.toolchain.tool} + (is_c_part ? Words{"-xc", "-O2"} : recipe_.flags);
        for (const std::string& flag : exercise_.flags) {
            if (!is_for_linker(flag) && !(is_c_part && contains(flag, "++"))) words.push_back(flag);
        }
        std::set<std::string> folders = {""};
        for (const File& file : files) {
            for (std::string& folder : runner::folders_above(file.name)) folders.insert(std::move(folder));
        }
        for (const std::string& folder : folders)
            words = words + Words{"-iquote./" + folder, "-idirafter./" + folder};
        return words + Words{"-idirafter/usr/include/catch2", "-w", "$packages"};
    }

    /// Returns a line of the build's script. The word $packages stands for what pkg-config says.
    static std::string line_of(const Words& words) {
        return replace_all(shell_command(words), "'$packages'", "$packages") + "\n";
    }

    std::string script_start() const {
        std::string script = "set -e\npackages= libraries=\n";
        for (const std::string& name : exercise_.requirements) {
            script += fmt::format(
                "if pkg-config --exists {0} 2>/dev/null; then packages+=\" $(pkg-config --cflags {0})\"; "
                "libraries+=\" $(pkg-config --libs {0})\"\n"
                "elif [[ $({1} -print-file-name=lib{0}.so) == /* ]]; then libraries+=\" -l\"{0}; fi\n",
                shell_command(Words{name}), shell_command(Words{builder_.toolchain.tool}));
        }
        return script;
    }

    Words sanitizer_flags() const { return builder_.sanitizes ? recipe_.sanitizer.flags : Words(); }

    /// Unity's state gets another name for the tests, so that a hand-in cannot end a test with TEST_PASS().
    Words flags_for_tests() const {
        return exercise_.framework == "unity" ? Words{"-O0", "-DUnity=grader_unity"} : Words{"-O0"};
    }

    Files compile_harness() const {
        Files files = harness_of("native/");
        // The framework's files are moved beside the harness, so that all exercises share this step's result.
        for (const File& file : exercise_.given) {
            if (is_framework_file(file))
                put_file(files, {std::string(harness_folder) + runner::file_name_of(file.name), false,
                                 file.content});
        }
        const std::string source = fmt::format("{}{}_harness.{}", harness_folder, exercise_.framework,
                                               exercise_.framework == "unity" ? "c" : "cpp");
        Words command =
            compiler_for(source, {}) + flags_for_tests() + Words{"-c", source, "-o", ".grader/harness.o"};
        if (needs_installed_catch3(exercise_)) command.emplace_back("-DINSTALLED_CATCH_3");
        Files built = builder_.run_own_step(
            bash_command(script_start() + line_of(command) +
                         line_of({"/bin/bash", ".grader/list_libc.sh", builder_.toolchain.tool})),
            files);
        std::erase_if(built, [&](const File& file) {
            return recipe_.is_c_part(file.name) || recipe_.is_source_or_header(file.name);
        });
        return built;
    }

    /// Compiles the hand-in into an archive, from which the linker takes only what the tests use.
    Files compile_hand_in(const Files& handed, Files files) const {
        const std::set<std::string> included = runner::included_names(files, recipe_);
        std::erase_if(files, [&](const File& file) { return is_test_source(exercise_, file); });
        std::string script = script_start() + "mkdir .grader\n";
        Words objects;
        for (const File& file : handed) {
            const bool is_compiled_alone =
                is_compiled(file.name) && !included.contains(runner::file_name_of(file.name));
            // A pattern such as "*.cpp" also takes the student's own tests, which must cost nothing.
            const bool may_be_left_out =
                is_compiled_alone && std::ranges::count(exercise_.wanted, file.name) == 0;
            if (may_be_left_out && reserved_name_in(file.content, exercise_)) continue;
            if (recipe_.is_source_or_header(file.name)) refuse_reserved_names(file);
            if (!is_compiled_alone) {
                refuse_reserved_macros(file);
                continue;
            }
            const std::size_t number = objects.size() + 1;
            const std::string& object = objects.emplace_back(
                fmt::format(".grader/{}_{}.o", number, fs::path(file.name).stem().native()));
            script += line_of(
                compiler_for(file.name, files) + sanitizer_flags() +
                Words{fmt::format("-Dmain=main_of_source_{}", number), "-c", "./" + file.name, "-o", object});
        }
        script += line_of(Words{"ar", "qcs", ".grader/hand_in.a"} + objects);
        Files built = builder_.run_step(bash_command(script), files,
                                        "the " + recipe_.name + " source does not compile");
        std::erase_if(built, [](const File& file) { return file.name != ".grader/hand_in.a"; });
        return built;
    }

    void refuse_reserved_macros(const File& file) const {
        if (const std::optional<std::string> name = reserved_macro_in(file.content, exercise_))
            throw BuildFailure{
                fmt::format("{} changes the macro {}, on which the tests rely; rename it", file.name, *name)};
    }

    void refuse_reserved_names(const File& file) const {
        if (const std::optional<std::string> name = reserved_name_in(file.content, exercise_))
            throw BuildFailure{fmt::format("{} uses {}, which only the tests may use; remove or rename it",
                                           file.name, *name)};
    }

    Words test_compiler_for(const std::string& source, const Files& files) const {
        return compiler_for(source, files) + flags_for_tests() + sanitizer_flags();
    }

    runner::Action action_to_compile_test(const File& test, const Words& options, const std::string& object,
                                          const Files& files) const {
        std::string script = script_start() + "mkdir .grader\n";
        script +=
            line_of(test_compiler_for(test.name, files) + options +
                    Words{"-fno-diagnostics-show-caret", "-S", "./" + test.name, "-o", ".grader/tests.s"});
        // The test sources are gone before the assembler runs, which a header could tell to read them.
        script += line_of(Words{"rm", "-f", "--"} + exercise_.test_sources);
        script += line_of({builder_.toolchain.tool, "-c", ".grader/tests.s", "-o", object});
        runner::Action action = builder_.action_for(bash_command(script), files);
        action.request.collect = object;
        return action;
    }

    std::optional<runner::LentFile> precompile(const File& wrapper, const std::string& source,
                                               const Words& options) const {
        Files files = {wrapper};
        std::ranges::copy_if(exercise_.given, std::back_inserter(files), is_framework_file);
        const Words command =
            test_compiler_for(source, files) + options + Words{"-xc++-header", wrapper.name};
        runner::Action action = builder_.action_for(bash_command(script_start() + line_of(command)), files);
        action.label = "precompile the header of " + exercise_.framework;
        return runner::made_once(std::move(action), wrapper.name + ".gch", builder_.executor, builder_.stop);
    }

    /// This step gets only the files that the test can include, so its result is often in the cache already.
    runner::Action quick_action_to_compile_test(const File& test, Words options, const std::string& object,
                                                const Files& all_files) const {
        Files files = files_that_tests_see(all_files, exercise_.given);
        const File wrapper{runner::wrapper_header, false, leading_includes(test.content, all_files)};
        std::optional<runner::LentFile> precompiled;
        if (!wrapper.content.empty() && !recipe_.is_c_part(test.name) &&
            (builder_.executor.startup() == runner::Startup::warm ||
             is_worth_precompiling(test.content, Digest::of(pack(files)))))
            precompiled = precompile(wrapper, test.name, options);
        if (precompiled) {
            put_file(files, wrapper);
            options = options + Words{"-include", wrapper.name};
        }
        runner::Action action = action_to_compile_test(test, options, object, files);
        action.request.lent = precompiled;
        return action;
    }

    /// A failure is repeated in the plain way, so that no shortcut can cause a compile error or change its
    /// words.
    Files run_with_shortcut(const std::function<runner::Action(bool is_quick)>& action) const {
        if (builder_.executor.startup() != runner::Startup::cold) {
            const runner::ActionResult quick = builder_.executor.run(action(true), builder_.stop);
            if (quick.result.exited_with(0)) return unpack(quick.files.view());
        }
        return builder_.run_action(action(false),
                                   "the " + recipe_.name + " source does not compile with the tests");
    }

    /// Returns the object files of the tests, and for Unity the source that lists them.
    Files compile_tests(Files files) const {
        for (File& file : files) {
            if (!is_test_source(exercise_, file)) continue;
            // The harness holds the framework's implementation and the main function.
            file.content =
                replace_all(replace_all(file.content, "define CATCH_CONFIG_MAIN", "undef CATCH_CONFIG_MAIN"),
                            "define CATCH_CONFIG_RUNNER", "undef CATCH_CONFIG_RUNNER");
        }
        Files objects;
        std::vector<UnitySuite> suites;
        for (File& file : files) {
            if (!is_test_source(exercise_, file) || is_framework_file(file) ||
                (exercise_.framework == "catch2" && is_only_preprocessed(file)))
                continue;
            Words renamings = {fmt::format("-Dmain=main_of_tests_{}", objects.size())};
            if (exercise_.framework == "unity")
                renamings = renamings + add_unity_suite(file, objects.size(), suites);
            const std::string object = fmt::format(".grader/tests_{}.o", objects.size());
            const auto action = [&](bool is_quick) {
                return is_quick ? quick_action_to_compile_test(file, renamings, object, files)
                                : action_to_compile_test(file, renamings, object, files);
            };
            std::ranges::move(run_with_shortcut(action), std::back_inserter(objects));
        }
        if (exercise_.framework == "unity")
            objects.push_back({".grader/suites.c", false, unity_suite_table(suites)});
        return objects;
    }

    Files link(const Files& tests, Files files) const {
        Words objects = {".grader/harness.o"};
        for (const File& file : tests) objects.push_back(file.name);
        std::erase_if(files, [&](const File& file) { return is_test_source(exercise_, file); });
        files = merged(std::move(files), tests);
        return run_with_shortcut([&](bool is_quick) {
            std::string script = script_start() + line_of({"/bin/bash", ".grader/rename_own_functions.sh"});
            // The linker gold takes a third of the default linker's time.
            const Words linker = is_quick && !builder_.sanitizes ? Words{"-fuse-ld=gold"} : Words();
            script += line_of(Words{builder_.toolchain.tool, "-o", "program.out"} + linker + objects +
                              sanitizer_flags() + link_flags());
            script.insert(script.size() - 1, " $libraries");
            runner::Action action = builder_.action_for(bash_command(script), files);
            action.request.collect = "program.out";
            return action;
        });
    }

    /// Returns whether a source has only directives and comments, as the one that holds Catch2's main does.
    static bool is_only_preprocessed(const File& file) {
        return std::ranges::all_of(split_lines(file.content), [](std::string_view line) {
            line = trim(line);
            return line.empty() || line.starts_with("//") ||
                   (line.starts_with('#') && contains(ascii_lower(line), "catch"));
        });
    }

    Words link_flags() const {
        Words flags;
        if (exercise_.framework == "gtest") {
            const auto uses_mocks = [](const File& file) { return contains(file.content, "gmock/gmock.h"); };
            if (std::ranges::any_of(exercise_.given, uses_mocks)) flags.emplace_back("-lgmock");
            flags.emplace_back("-lgtest");
        }
        if (needs_installed_catch3(exercise_)) flags.emplace_back("-lCatch2");
        if (exercise_.framework == "unity") flags.emplace_back("-Wl,--wrap=UnityDefaultTestRun");
        // Without a position-independent executable, the kernel cannot load it where the sanitizers keep
        // memory.
        flags = flags + Words{".grader/hand_in.a", builder_.sanitizes ? "-no-pie" : "-s", "-pthread", "-lm"};
        return flags + exercise_.flags;
    }

    const Builder& builder_;
    const problem::Exercise& exercise_;
    const runner::Recipe& recipe_;
};

runner::Program build_natively(const Builder& builder, const Files& handed) {
    return NativeBuild(builder).run(handed);
}

}  // namespace

const Framework native_framework{build_natively, std::chrono::milliseconds(500)};

}  // namespace grader::judge
