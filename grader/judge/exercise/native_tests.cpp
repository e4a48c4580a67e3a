#include "judge/exercise/native_tests.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "judge/exercise/native_steps.hpp"
#include "judge/exercise/test_includes.hpp"
#include "judge/exercise/unity_runner.hpp"

namespace grader::judge {
namespace {

/// Precompiling a framework's header costs as much as three compilations. So it waits until this process has
/// seen a fourth `variant` of the files that are compiled with the header.
bool is_worth_precompiling(const std::string& test_source, const Digest& variant) {
    constexpr std::size_t enough_variants = 4;
    static std::mutex mutex;
    static std::map<std::string, std::set<Digest>> variants;
    const std::lock_guard lock(mutex);
    std::set<Digest>& seen = variants[test_source];
    if (seen.size() < enough_variants) seen.insert(variant);
    return seen.size() == enough_variants;
}

/// Returns whether a source has only directives and comments, as the one that holds Catch2's main does.
bool is_only_preprocessed(const File& file) {
    return std::ranges::all_of(split_lines(file.content), [](std::string_view line) {
        line = trim(line);
        return line.empty() || line.starts_with("//") ||
               (line.starts_with('#') && contains(ascii_lower(line), "catch"));
    });
}

class TestCompilation : NativeSteps {
public:
    using NativeSteps::NativeSteps;

    Files run(Files files) const {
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

private:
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
};

}  // namespace

Files compile_native_tests(const Builder& builder, Files files) {
    return TestCompilation(builder).run(std::move(files));
}

}  // namespace grader::judge
