#pragma once

#include <optional>
#include <string>

#include "judge/checker.hpp"
#include "judge/judge.hpp"
#include "problem/package/package.hpp"

namespace grader::authoring {

struct ProgramCall {
    /// The source must outlive the call and its run.
    const problem::ProgramSource* source = nullptr;
    Words arguments{};
    Blob input{};
    /// Names a folder whose files are copied into the working folder. The path is empty if there is none.
    fs::path files{};
    /// If the time limit is unset, that of PackagePrograms::limits() applies.
    std::optional<Duration> time{};
    Words environment{};
};

struct ProgramRun : runner::ActionResult {
    ProgramCall call;

    bool succeeded() const { return result.exited_with(0); }
    /// Returns a file that the program left in its working folder, or nothing if there is no such file.
    std::optional<Blob> written(std::string_view name) const;
    /// Returns the command, such as "generators/tree.py 5".
    std::string command() const;
};

/// Runs a package's generators, validators and solutions, and reads and builds each of them once, on first
/// use. The class is thread-safe. A method throws InputError if its program does not compile.
class PackagePrograms {
public:
    PackagePrograms(const problem::Package& package, const judge::JudgeContext& context,
                    bool runs_use_cache = true)
        : package_(package), context_(context), runs_use_cache_(runs_use_cache) {}

    const problem::Package& package() const { return package_; }
    const judge::JudgeContext& context() const { return context_; }

    const runner::Submission& submission(const problem::ProgramSource& source);
    /// Returns a digest of the program's source.
    const Digest& digest(const problem::ProgramSource& source);
    const runner::Program& program(const problem::ProgramSource& source, const std::stop_token& stop);
    /// Returns the generous limits under which the package's programs run.
    runner::ToolLimits limits() const;

    ProgramRun run(ProgramCall call, const std::stop_token& stop);
    /// Runs a generator. The run's `output` is the input that was made, whether it went to standard output or
    /// to a file.
    ProgramRun generate(const problem::GeneratorCall& generator, std::uint32_t attempt,
                        const std::stop_token& stop, std::optional<Duration> time = {});
    /// Runs a solution. The run's `output` is the answer.
    ProgramRun solve(const problem::ProgramSource& solution, const problem::TestCase& test, const Blob& input,
                     const std::stop_token& stop, std::optional<Duration> time = {});

    /// Describes how a run ended. Further lines give the last lines of `said`, which is what the program
    /// printed, and the command that repeats the run.
    std::string account_of(const ProgramRun& run, std::string_view said) const;
    std::string account_of(const ProgramRun& run) const { return account_of(run, run.errors.view()); }
    std::string command_for(const ProgramCall& call) const;

private:
    runner::Action action_for(const ProgramCall& call, Files files, const std::stop_token& stop);

    /// Runs a solution that needs an interactor, a manager or several runs.
    runner::ActionResult solve_with_others(const ProgramCall& call, problem::TestCase test,
                                           const std::stop_token& stop);

    const problem::Package& package_;
    const judge::JudgeContext& context_;
    bool runs_use_cache_;
    OncePerKey<std::string, runner::Submission> sources_;
    OncePerKey<std::string, Digest> digests_;
    OncePerKey<std::string, runner::Build> builds_;
    OncePerKey<bool, problem::Problem> roomy_problem_;
    OncePerKey<bool, judge::Checker> checker_;
};

}  // namespace grader::authoring
