// This file builds a hand-in for GoogleTest, Catch2 or Unity. The harness, the hand-in and the tests are
// compiled in separate steps, so that the cache shares all it can between hand-ins, and no student's source
// sees the tests.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/files.hpp"
#include "judge/exercise/framework.hpp"
#include "judge/exercise/native_steps.hpp"
#include "judge/exercise/native_tests.hpp"
#include "judge/exercise/requirements.hpp"
#include "judge/exercise/reserved_names.hpp"
#include "judge/exercise/test_includes.hpp"
#include "runner/language/file_tree.hpp"
#include "runner/language/includes.hpp"

namespace grader::judge {
namespace {

class NativeBuild : NativeSteps {
public:
    using NativeSteps::NativeSteps;

    runner::Program run(const Files& handed) const {
        Files harness = compile_harness();
        Files files = merged(handed, exercise_.given);
        Files parts = merged(compile_hand_in(handed, files), std::move(harness));
        Files linked = link(compile_native_tests(builder_, files), merged(files, std::move(parts)));
        std::erase_if(files, [&](const File& file) {
            return is_compiled(file.name) || recipe_.is_source_or_header(file.name);
        });
        return {"", Blob(pack(merged(std::move(files), std::move(linked)))), &builder_.toolchain};
    }

private:
    bool is_compiled(const std::string& name) const {
        return recipe_.is_source(name) || recipe_.is_c_part(name);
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
};

runner::Program build_natively(const Builder& builder, const Files& handed) {
    return NativeBuild(builder).run(handed);
}

}  // namespace

const Framework native_framework{build_natively, std::chrono::milliseconds(500)};

}  // namespace grader::judge
