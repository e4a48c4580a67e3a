#include "authoring/package_programs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/text.hpp"
#include "judge/tasks/task_type.hpp"
#include "problem/package/testlib.hpp"

namespace grader::authoring {
namespace {

std::string key_of_program(const problem::ProgramSource& source) {
    return (source.is_solution ? "solution " : "tool ") + source.name;
}

}  // namespace

std::optional<Blob> ProgramRun::written(std::string_view name) const {
    const Files left = unpack(files.view());
    const File* file = find_file(left, name);
    return file != nullptr ? std::optional(Blob(file->content)) : std::nullopt;
}

std::string ProgramRun::command() const {
    Words words = call.arguments;
    words.insert(words.begin(), call.source->name);
    return shell_command(words);
}

const runner::Submission& PackagePrograms::submission(const problem::ProgramSource& source) {
    return sources_.get(key_of_program(source), [&] {
        runner::Submission whole = source.read();
        if (!source.is_solution) return whole;
        whole.language =
            judge::task_type_of(package_.problem).language_of(package_.problem, whole, context_.languages);
        judge::add_included_files(package_.problem, whole);
        return whole;
    });
}

const Digest& PackagePrograms::digest(const problem::ProgramSource& source) {
    return digests_.get(key_of_program(source), [&] {
        Files files = submission(source).files;
        // Permission bits and line endings are ignored, because a checkout on another system may change them
        // and is still the same program.
        for (File& file : files) file = {file.name, false, replace_all(file.content, "\r\n", "\n")};
        return Digest::of(pack(std::move(files)));
    });
}

const runner::Program& PackagePrograms::program(const problem::ProgramSource& source,
                                                const std::stop_token& stop) {
    const runner::Build& build = builds_.get(key_of_program(source), [&] {
        return source.is_solution
                   ? judge::build_solution(package_.problem, source.read(), context_.languages, stop)
                   : context_.languages.build(submission(source), {}, stop);
    });
    if (!build.program)
        throw InputError(source.paths.front(), build.message,
                         problem::lacks_testlib(submission(source).files) ? problem::testlib_hint() : "");
    return *build.program;
}

runner::ToolLimits PackagePrograms::limits() const {
    constexpr Bytes largest_test_file = 1 * GiB;
    // The limits are part of a run's cache key. They are fixed unless the problem needs more, so that
    // changing the problem's limits seldom makes the generators run again.
    const problem::Limits& problems = package_.problem.limits;
    return {std::max(runner::ToolLimits().time, 10 * problems.time),
            std::max(runner::ToolLimits().memory, problems.memory), largest_test_file};
}

runner::Action PackagePrograms::action_for(const ProgramCall& call, Files files,
                                           const std::stop_token& stop) {
    runner::ToolLimits own = limits();
    own.time = call.time.value_or(own.time);
    runner::Action action = program(*call.source, stop).action(own, call.arguments);
    Words& environment = action.request.command.environment;
    environment.insert(environment.end(), call.environment.begin(), call.environment.end());
    for (File& file : call.files.empty() ? Files() : read_tree(call.files)) put_file(files, std::move(file));
    action.request.input = call.input;
    action.request.files = Blob(pack(std::move(files)));
    action.request.collect = ".";
    action.uses_cache = runs_use_cache_;
    return action;
}

ProgramRun PackagePrograms::run(ProgramCall call, const std::stop_token& stop) {
    Files files;
    if (std::ranges::count(call.arguments, problem::validated_file) > 0)
        files.push_back({problem::validated_file, false, std::string(call.input.view())});
    runner::ActionResult outcome = context_.executor.run(action_for(call, std::move(files), stop), stop);
    return {std::move(outcome), std::move(call)};
}

ProgramRun PackagePrograms::generate(const problem::GeneratorCall& generator, std::uint32_t attempt,
                                     const std::stop_token& stop, std::optional<Duration> time) {
    ProgramRun made =
        run({.source = &generator.program, .arguments = generator.arguments_for_try(attempt), .time = time},
            stop);
    made.output = made.written(generator.output_file).value_or(made.output);
    if (!generator.header.empty() || !generator.footer.empty())
        made.output = Blob(fmt::format("{}{}{}", generator.header, made.output.view(), generator.footer));
    return made;
}

ProgramRun PackagePrograms::solve(const problem::ProgramSource& solution, const problem::TestCase& test,
                                  const Blob& input, const std::stop_token& stop,
                                  std::optional<Duration> time) {
    const problem::Problem& problem = package_.problem;
    const ProgramCall call{&solution, test.arguments, input, test.files, time};
    if (!judge::task_type_of(problem).traits().runs_alone) return {solve_with_others(call, test, stop), call};
    Files files;
    if (!problem.input_file.empty()) files.push_back({problem.input_file, false, std::string(input.view())});
    ProgramRun solved{context_.executor.run(action_for(call, std::move(files), stop), stop), call};
    solved.output = solved.written(problem.output_file).value_or(solved.output);
    return solved;
}

runner::ActionResult PackagePrograms::solve_with_others(const ProgramCall& call, problem::TestCase test,
                                                        const std::stop_token& stop) {
    const problem::Problem& roomy = roomy_problem_.get(true, [&] {
        problem::Problem copy = package_.problem;
        copy.limits.output = limits().output;
        return copy;
    });
    const judge::Checker& checker = checker_.get(
        true, [&] { return judge::Checker(roomy, context_.executor, context_.languages, stop); });
    test.time_limit = call.time.value_or(limits().time);
    test.memory_limit = limits().memory;
    const judge::Policy policy{.uses_cache = runs_use_cache_};
    return judge::task_type_of(roomy).solve(
        {roomy, submission(*call.source), program(*call.source, stop), checker, policy, context_.executor},
        test, {call.input, Blob()}, stop);
}

std::string PackagePrograms::command_for(const ProgramCall& call) const {
    Words words = {"grader", "exec", "--problem", package_.path, call.source->name};
    if (!call.files.empty()) words.insert(words.end(), {"--files", call.files});
    if (!call.arguments.empty()) words.emplace_back("--");
    for (const std::string& argument : call.arguments)
        words.push_back(argument == problem::validated_file ? "/dev/stdin" : argument);
    if (call.input.size() == 0) return shell_command(words) + " < /dev/null";
    const std::optional<fs::path> input = context_.executor.keep(call.input);
    return shell_command(words) + " < " + shell_command(Words{input.value_or("INPUT")});
}

std::string PackagePrograms::account_of(const ProgramRun& run, std::string_view said) const {
    constexpr std::size_t shown_lines = 8;
    runner::ToolLimits own = limits();
    own.time = run.call.time.value_or(own.time);
    const std::string last = last_lines(said, shown_lines);
    return fmt::format("\"{}\" {}{}{}\nto repeat it: {}", run.command(),
                       runner::describe_ending(run.result, own),
                       last.empty()           ? ""
                       : contains(last, "\n") ? "\n"
                                              : ": ",
                       last, command_for(run.call));
}

}  // namespace grader::authoring
