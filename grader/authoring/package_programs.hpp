#pragma once

#include <optional>
#include <string>

#include "judge/checker.hpp"
#include "judge/judge.hpp"
#include "problem/package/package.hpp"

namespace grader {

struct ProgramCall {
    /// Must outlive the call and its run.
    const ProgramSource* source = nullptr;
    Words arguments{};
    Blob input{};
    /// A folder whose files are copied into the working folder; empty for none.
    fs::path files{};
    /// Unset: a generous limit.
    std::optional<Duration> time{};
    Words environment{};
};

struct ProgramRun : ActionResult {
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
    PackagePrograms(const Package& package, const JudgeContext& tools, bool runs_use_cache = true)
        : package_(package), tools_(tools), runs_use_cache_(runs_use_cache) {}

    const Package& package() const { return package_; }
    const JudgeContext& tools() const { return tools_; }

    const Submission& submission(const ProgramSource& source);
    /// Stands for the program's source.
    const Digest& digest(const ProgramSource& source);
    const Program& program(const ProgramSource& source, const std::stop_token& stop);
    /// The generous ones.
    ToolLimits limits() const;

    ProgramRun run(ProgramCall call, const std::stop_token& stop);
    /// The run's `output` is the input that it made, wherever it wrote that.
    ProgramRun generate(const GeneratorCall& generator, std::uint32_t attempt, const std::stop_token& stop,
                        std::optional<Duration> time = {});
    /// The run's `output` is the answer.
    ProgramRun solve(const ProgramSource& solution, const TestCase& test, const Blob& input,
                     const std::stop_token& stop, std::optional<Duration> time = {});

    /// How it ended, and on further lines the end of what it `said` and the command that repeats it.
    std::string account_of(const ProgramRun& run, std::string_view said) const;
    std::string account_of(const ProgramRun& run) const { return account_of(run, run.errors.view()); }
    std::string command_for(const ProgramCall& call) const;

private:
    Action action_for(const ProgramCall& call, Files files, const std::stop_token& stop);

    const Package& package_;
    const JudgeContext& tools_;
    bool runs_use_cache_;
    OncePerKey<std::string, Submission> sources_;
    OncePerKey<std::string, Digest> digests_;
    OncePerKey<std::string, Build> builds_;
    OncePerKey<bool, Checker> checker_;
};

}  // namespace grader
