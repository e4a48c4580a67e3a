#include "runner/language/scripts.hpp"

#include <fmt/core.h>

#include "base/display.hpp"

namespace grader::runner {
namespace {

/// Makes a script executable. Archives and checkouts often lose the execute bit, and a shell script may lack
/// its "#!" line.
void make_startable(Files& files, std::string_view name) {
    for (File& file : files) {
        if (file.name != name) continue;
        file.executable = true;
        if (!file.content.starts_with("#!") && !is_elf(file.content)) file.content.insert(0, "#!/bin/sh\n");
    }
}

}  // namespace

Build build_with_scripts(const Submission& program, const ToolLimits& limits, Executor& executor,
                         const std::stop_token& stop) {
    Files files = program.files;
    if (find_file(files, "build") != nullptr) {
        make_startable(files, "build");
        ToolLimits roomy = limits;
        roomy.output = 512 * MiB;
        Action action = Program{"build " + program.name, {}, nullptr, "build"}.action(roomy);
        action.request.files = Blob(pack(std::move(files)));
        action.request.collect = ".";
        action.remember_if = exits_cleanly;
        const ActionResult outcome = executor.run(std::move(action), stop);
        if (!outcome.result.exited_with(0)) {
            return {std::nullopt,
                    fmt::format("its build script {}\n{}", describe_ending(outcome.result, roomy),
                                last_lines(outcome.errors.view(), 12))};
        }
        files = unpack(outcome.files.view());
    }
    if (find_file(files, "run") == nullptr)
        return {std::nullopt, "its build script made no file called \"run\""};
    make_startable(files, "run");
    return {Program{program.name, Blob(pack(std::move(files))), nullptr, "run"}};
}

}  // namespace grader::runner
