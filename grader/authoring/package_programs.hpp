#pragma once

#include <optional>
#include <string>

#include "judge/checker.hpp"
#include "judge/judge.hpp"
#include "problem/package/package.hpp"

namespace grader::authoring {

struct ProgramCall {
    /// Must outlive the call and its run.
    const problem::ProgramSource* source = nullptr;
    Words arguments{};
    Blob input{};
    /// A folder whose files are copied into the working folder; empty for none.
    fs::path files{};
    /// Unset: a generous limit.
    std::optional<Duration> time{};
    Words environment{};
};

struct ProgramRun : runner::ActionResult {
    ProgramCall call;

    bool succeeded() const { return result.exited_with(0); }
    /// A file that it left in its working folder.
    std::optional<Blob> written(std::string_view name) const;
    /// "generators/tree.py 5"
    std::string command() const;
};

/// A package's generators, validators and solutions, each read and built once, on first use.
/// Safe to use from many threads. Each call throws InputError if its program does not compile.
class PackagePrograms {
public:
    PackagePrograms(const problem::Package& package, const judge::JudgeContext& tools,
                    bool runs_use_cache = true)
        : package_(package), tools_(tools), runs_use_cache_(runs_use_cache) {}

    const problem::Package& package() const { return package_; }
    const judge::JudgeContext& tools() const { return tools_; }

    const runner::Submission& submission(const problem::ProgramSource& source);
    /// Stands for the program's source.
    const Digest& digest(const problem::ProgramSource& source);
    const runner::Program& program(const problem::ProgramSource& source, const std::stop_token& stop);
    /// The generous ones.
    runner::ToolLimits limits() const;

    ProgramRun run(ProgramCall call, const std::stop_token& stop);
    /// The run's `output` is the input that it made, wherever it wrote that.
    ProgramRun generate(const problem::GeneratorCall& generator, std::uint32_t attempt,
                        const std::stop_token& stop, std::optional<Duration> time = {});
    /// The run's `output` is the answer.
    ProgramRun solve(const problem::ProgramSource& solution, const problem::TestCase& test, const Blob& input,
                     const std::stop_token& stop, std::optional<Duration> time = {});

    /// How it ended, and on further lines the end of what it `said` and the command that repeats it.
    std::string account_of(const ProgramRun& run, std::string_view said) const;
    std::string account_of(const ProgramRun& run) const { return account_of(run, run.errors.view()); }
    std::string command_for(const ProgramCall& call) const;

private:
    runner::Action action_for(const ProgramCall& call, Files files, const std::stop_token& stop);

    const problem::Package& package_;
    const judge::JudgeContext& tools_;
    bool runs_use_cache_;
    OncePerKey<std::string, runner::Submission> sources_;
    OncePerKey<std::string, Digest> digests_;
    OncePerKey<std::string, runner::Build> builds_;
    OncePerKey<bool, judge::Checker> checker_;
};

}  // namespace grader::authoring
