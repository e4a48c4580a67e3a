// This file builds a hand-in for GoogleTest, Catch2 or Unity. The harness, the hand-in and the tests are
// compiled in three steps, so that the harness is compiled only once, and no student's source sees the tests.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/files.hpp"
#include "judge/exercise/framework.hpp"
#include "judge/exercise/requirements.hpp"
#include "judge/exercise/reserved_names.hpp"
#include "judge/exercise/unity_runner.hpp"
#include "runner/language/file_tree.hpp"
#include "runner/language/includes.hpp"

namespace grader::judge {
namespace {

Words operator+(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

bool is_framework_file(const File& file) {
    const std::string name = runner::file_name_of(file.name);
    return name == "catch.hpp" || name.starts_with("catch_amalgamated.") || name == "unity.c" ||
           name == "unity.h" || name == "unity_internals.h" || name == "unity_config.h";
}

bool is_for_linker(const std::string& flag) {
    return flag.starts_with("-l") || flag.starts_with("-L") || flag.starts_with("-Wl,");
}

class NativeBuild {
public:
    explicit NativeBuild(const Builder& builder)
        : builder_(builder), exercise_(builder.exercise), recipe_(*builder.toolchain.recipe) {}

    runner::Program run(const Files& handed) const {
        Files harness = compile_harness();
        Files files = merged(handed, exercise_.given);
        Files linked =
            link_with_tests(merged(merged(files, compile_hand_in(handed, files)), std::move(harness)));
        std::erase_if(files, [&](const File& file) {
            return is_compiled(file.name) || recipe_.is_source_or_header(file.name);
        });
        std::erase_if(linked, [](const File& file) { return file.name != "program.out"; });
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
        Files built =
            builder_.run_own_step(bash_command(script_start() + line_of(command)), std::move(files));
        std::erase_if(built, [](const File& file) { return !file.name.ends_with(".o"); });
        return built;
    }

    /// Compiles the hand-in into an archive, from which the linker takes only what the tests use.
    Files compile_hand_in(const Files& handed, Files files) const {
        const std::set<std::string> included = runner::included_names(files, recipe_);
        std::erase_if(files, [&](const File& file) { return is_test_source(exercise_, file); });
        std::string script = script_start() + "mkdir .grader\nar rc .grader/hand_in.a\n";
        std::size_t number = 0;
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
            const std::string object =
                fmt::format(".grader/{}_{}.o", ++number, fs::path(file.name).stem().native());
            script += line_of(
                compiler_for(file.name, files) + sanitizer_flags() +
                Words{fmt::format("-Dmain=main_of_source_{}", number), "-c", "./" + file.name, "-o", object});
            script += line_of({"ar", "qs", ".grader/hand_in.a", object});
        }
        Files built = builder_.run_step(bash_command(script), std::move(files),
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

    Files link_with_tests(Files files) const {
        std::string script = script_start();
        Words sources;
        Words objects;
        std::vector<UnitySuite> suites;
        for (File& file : files) {
            if (!is_test_source(exercise_, file)) continue;
            sources.push_back("./" + file.name);
            // The harness holds the framework's implementation and the main function.
            file.content =
                replace_all(replace_all(file.content, "define CATCH_CONFIG_MAIN", "undef CATCH_CONFIG_MAIN"),
                            "define CATCH_CONFIG_RUNNER", "undef CATCH_CONFIG_RUNNER");
            if (is_framework_file(file) || (exercise_.framework == "catch2" && is_only_preprocessed(file)))
                continue;
            Words renamings = {fmt::format("-Dmain=main_of_tests_{}", objects.size())};
            if (exercise_.framework == "unity")
                renamings = renamings + add_unity_suite(file, objects.size(), suites);
            const std::string stem = fmt::format(".grader/tests_{}", objects.size());
            objects.push_back(stem + ".o");
            script +=
                line_of(compiler_for(file.name, files) + flags_for_tests() + sanitizer_flags() + renamings +
                        Words{"-fno-diagnostics-show-caret", "-S", "./" + file.name, "-o", stem + ".s"});
        }
        if (exercise_.framework == "unity") {
            files.push_back({".grader/suites.c", false, unity_suite_table(suites)});
            objects.push_back(files.back().name);
        }
        // The test sources are gone before the assembler runs, which a header could tell to read them.
        script += line_of(Words{"rm", "--"} + sources);
        script += line_of(bash_command(std::string(harness_files().at("assemble_tests.sh"))) +
                          Words{"assemble_tests", builder_.toolchain.tool});
        script += line_of(Words{builder_.toolchain.tool, "-o", "program.out", ".grader/harness.o"} + objects +
                          sanitizer_flags() + link_flags());
        script.insert(script.size() - 1, " $libraries");
        return builder_.run_step(bash_command(script), std::move(files),
                                 "the " + recipe_.name + " source does not compile with the tests");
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
