#pragma once

#include <future>

#include "cli/cli.hpp"
#include "cli/interrupts.hpp"
#include "judge/judge.hpp"
#include "judge/reports/report.hpp"

namespace grader::cli {

/// All that a command needs to run programs, put together from the options.
class Runtime {
public:
    explicit Runtime(const Options& options);

    const judge::JudgeContext& tools() const { return tools_; }
    runner::Host& host() { return host_; }
    const runner::Cache& cache() const { return cache_; }
    std::stop_token stop() const { return interrupts_.token(); }
    judge::SandboxReport sandbox() const;
    /// Where whole problems are kept for and by other machines. Throws if the cache cannot be written.
    std::filesystem::path shelf_folder();

private:
    Interrupts interrupts_;
    /// They are read while the sandbox has its trial run.
    std::future<std::vector<runner::Recipe>> recipes_;
    runner::Host host_;
    runner::Cache cache_;
    runner::Executor executor_;
    runner::Languages languages_;
    judge::JudgeContext tools_{executor_, languages_};
};

}  // namespace grader::cli
