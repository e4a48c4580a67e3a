#pragma once

#include <future>

#include "cli/cli.hpp"
#include "cli/interrupts.hpp"
#include "judge/judge.hpp"
#include "judge/reports/report.hpp"

namespace grader {

/// All that a command needs to run programs, put together from the options.
class Runtime {
public:
    explicit Runtime(const Options& options);

    const JudgeContext& tools() const { return tools_; }
    Host& host() { return host_; }
    const Cache& cache() const { return cache_; }
    std::stop_token stop() const { return interrupts_.token(); }
    SandboxReport sandbox() const;
    /// Where whole problems are kept for and by other machines. Throws if the cache cannot be written.
    std::filesystem::path shelf_folder();

private:
    Interrupts interrupts_;
    /// They are read while the sandbox has its trial run.
    std::future<std::vector<Recipe>> recipes_;
    Host host_;
    Cache cache_;
    Executor executor_;
    Languages languages_;
    JudgeContext tools_{executor_, languages_};
};

}  // namespace grader
