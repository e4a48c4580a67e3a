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

std::optional<std::vector<std::string>> PackagePrograms::refusals_of(const TestCase& test,
                                                                     Diagnostics& findings,
                                                                     const std::stop_token& stop) {
    std::optional<std::vector<std::string>> refusals;
    for (const ProgramSource& validator : package_.input_validators) {
        const fs::path& path = validator.paths.front();
        Words arguments;
        for (const auto& [name, words] : test.input_validator_arguments) {
            if (name.empty() || name == path.filename() || name == path.stem()) arguments = words;
        }
        arguments.insert(arguments.end(), test.arguments.begin(), test.arguments.end());
        const bool is_grammar = path.extension() == ".ctd" || path.extension() == ".viva";
        const int valid_status = is_grammar || package_.format == Format::polygon ? 0 : 42;
        try {
            if (submission(validator).language != scripts_language)
                tools_.languages.detect(submission(validator));
        } catch (const InputError&) {
            findings.warning(path, 0, "was not run, as it is in no language that grader knows");
            continue;
        }
        try {
            const Run ran = run(validator, is_grammar ? Words() : arguments, test.input.read(), stop,
                                test.files.empty() ? Files() : read_tree(test.files));
            if (!refusals) refusals.emplace();
            if (ran.outcome.result.exited_with(valid_status)) continue;
            const std::string said = last_lines(ran.outcome.output.view(), 4);
            refusals->push_back(ran.account + (ran.outcome.result.exited_with(0) ? ", not with 42" : "") +
                                (said.empty() ? "" : "\n" + said));
        } catch (const LanguageMissing& missing) {
            findings.warning(path, 0, std::string("was not run: ") + missing.what());
        }
    }
    return refusals;
}

PackagePrograms::Run PackagePrograms::run(const ProgramSource& source, const Words& arguments,
                                          const Blob& input, const std::stop_token& stop, Files files) {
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
    action.request.files = Blob(pack(std::move(files)));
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
