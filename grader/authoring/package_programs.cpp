#include "authoring/package_programs.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/text.hpp"

namespace grader {

const Submission& PackagePrograms::submission(const ProgramSource& source) {
    return sources_.get(source.name, [&] { return source.read(); });
}

const Digest& PackagePrograms::digest(const ProgramSource& source) {
    return digests_.get(source.name, [&] {
        Files files = submission(source).files;
        // A checkout on another system may differ in these, and is still the same program.
        for (File& file : files) file = {file.name, false, replace_all(file.content, "\r\n", "\n")};
        return Digest::of(pack(std::move(files)));
    });
}

bool PackagePrograms::has_known_language(const ProgramSource& source) {
    const Submission& program = submission(source);
    try {
        tools_.languages.detect(program);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

PackagePrograms::Run PackagePrograms::run(const ProgramSource& source, const Words& arguments,
                                          const Blob& input, const std::stop_token& stop) {
    constexpr std::size_t shown_lines = 8;
    constexpr Bytes largest_test_file = 1 * GiB;
    const Build& build =
        builds_.get(source.name, [&] { return tools_.languages.build(submission(source), {}, stop); });
    if (!build.program) throw InputError(source.paths.front(), build.message);

    // Fixed wherever they can be, so that changing the problem's limits generates nothing anew.
    ToolLimits limits;
    limits.time = std::max(limits.time, 10 * package_.problem.limits.time);
    limits.memory = std::max(limits.memory, package_.problem.limits.memory);
    limits.output = largest_test_file;
    Action action = build.program->action(limits, arguments);
    action.request.input = input;
    action.request.collect = ".";
    Run run{tools_.executor.run(std::move(action), stop), ""};

    Words command = arguments;
    command.insert(command.begin(), source.name);
    run.account =
        fmt::format("\"{}\" {}", shell_command(command), describe_ending(run.outcome.result, limits));
    const std::string said = last_lines(run.outcome.errors.view(), shown_lines);
    if (!said.empty()) run.account += (contains(said, "\n") ? "\n" : ": ") + said;
    return run;
}

}  // namespace grader
