// This file builds a hand-in for pytest, which also runs the tests of unittest.
#include <algorithm>

#include "judge/exercise/framework.hpp"
#include "problem/package/wanted_files.hpp"

namespace grader::judge {
namespace {

runner::Program build_for_pytest(const Builder& builder, const Files& handed) {
    // A faulty helper module is reported when it is imported, so one that is never imported costs nothing.
    Files wanted = handed;
    std::erase_if(wanted, [&](const File& file) { return !problem::is_wanted(builder.exercise, file.name); });
    if (const Words sources = paths_with(wanted, {".py"}); !sources.empty())
        builder.run_compiler(sources, wanted, "the Python 3 source does not compile");
    Files files =
        merged(merged(builder.run_build_command(handed), builder.exercise.given), harness_of("pytest/"));
    runner::Program program{"", Blob(pack(std::move(files))), &builder.toolchain,
                            std::string(harness_folder) + "grader_harness.py"};
    if (builder.toolchain.recipe->snapshots == runner::SnapshotKind::cpython)
        program.snapshot = {runner::explicit_pause_path, Blob(pack(harness_of("pytest/"))),
                            runner::SnapshotPlan::always};
    return program;
}

void complete_for_pytest(const problem::Exercise& exercise, runner::Command& command) {
    // Plugins slow the start, and those that happen to be installed could change what a test means.
    const auto is_plugin = [](const std::string& name) {
        return name.starts_with("pytest") && name != "pytest";
    };
    if (std::ranges::none_of(exercise.requirements, is_plugin))
        command.environment.emplace_back("PYTEST_DISABLE_PLUGIN_AUTOLOAD=1");
    // Matplotlib must not wait for a window to be closed.
    command.environment.emplace_back("MPLBACKEND=Agg");
}

}  // namespace

const Framework pytest_framework{build_for_pytest, std::chrono::seconds(2), complete_for_pytest};

}  // namespace grader::judge
