// The runtime holds all that a command needs to run programs: the sandbox, the cache and the languages.
#pragma once

#include <future>

#include "cli/interrupts.hpp"
#include "cli/subcommand.hpp"
#include "judge/judge.hpp"
#include "judge/reports/report.hpp"

namespace grader::cli {

struct RuntimeOptions {
    /// This is the number of programs to run at once. With 0, it is the number of cores.
    unsigned jobs = 0;
    runner::HostOptions host;
};

void add_jobs_flag(const Subcommand& command, unsigned& jobs);
void add_sandbox_flags(const Subcommand& command, runner::HostOptions& host);
/// Adds the flags of both functions above.
void add_runtime_flags(const Subcommand& command, RuntimeOptions& options);

class Runtime {
public:
    explicit Runtime(const RuntimeOptions& options);

    const judge::JudgeContext& context() const { return context_; }
    runner::Host& host() { return host_; }
    const runner::Cache& cache() const { return cache_; }
    std::stop_token stop() const { return interrupts_.token(); }
    judge::SandboxReport sandbox() const;
    /// Returns the folder in the cache for the problems that are sent to workers, or fetched by a worker.
    /// Throws InputError if the cache cannot be written.
    std::filesystem::path problem_store_folder();

private:
    Interrupts interrupts_;
    /// The language recipes are read on another thread, while `host_` probes which sandbox features work.
    std::future<std::vector<runner::Recipe>> recipes_;
    runner::Host host_;
    runner::Cache cache_;
    runner::Executor executor_;
    runner::Languages languages_;
    judge::JudgeContext context_{executor_, languages_};
};

}  // namespace grader::cli
