#include "cli/runtime.hpp"

#include <unistd.h>

#include "base/log.hpp"

namespace grader::cli {

void add_jobs_flag(const Subcommand& command, unsigned& jobs) {
    command.number("-j,--jobs", "N", jobs, 1U, 256U,
                   "Programs to run at once; the default is one for each core");
}

void add_sandbox_flags(const Subcommand& command, runner::HostOptions& host) {
    command.choice("--sandbox", host.isolation,
                   {runner::Isolation::namespaces, runner::Isolation::landlock, runner::Isolation::none},
                   "How programs are isolated");
    command.choice("--limits", host.limiting,
                   {runner::Limiting::cgroup2, runner::Limiting::cgroup1, runner::Limiting::watch},
                   "How their time and memory are limited");
}

void add_runtime_flags(const Subcommand& command, RuntimeOptions& options) {
    add_jobs_flag(command, options.jobs);
    add_sandbox_flags(command, options.host);
}

Runtime::Runtime(const RuntimeOptions& options)
    : recipes_(std::async(std::launch::async, runner::load_recipes, runner::Languages::override_folder())),
      host_(options.host),
      cache_(runner::Cache::default_folder()),
      executor_(host_, cache_, options.jobs > 0 ? options.jobs : available_cores()),
      languages_(recipes_.get(), executor_) {
    for (const std::string& limit : runner::Host::inherited_limits()) {
        log::warning("\"" + limit +
                     "\" is in force, so a program that fails may get a judge error; start "
                     "grader from a shell without it");
    }
    if (host_.isolation() == runner::Isolation::none) {
        log::warning(::geteuid() == 0
                         ? "--sandbox none: programs can use the network, and read all that any user can"
                         : "--sandbox none: programs can read the answers, and do all that you can");
    }
}

judge::SandboxReport Runtime::sandbox() const {
    return {to_string(host_.isolation()), to_string(host_.limiting())};
}

std::filesystem::path Runtime::problem_store_folder() {
    if (!cache_.is_writable())
        throw InputError(cache_.folder(), "cannot be written, and --queue keeps problems there",
                         "set $GRADER_CACHE_DIR to a folder that can");
    std::filesystem::path problem_store = cache_.hold_problem_store();
    // The cache is hidden already, but this folder may be a symlink that leads out of it.
    host_.hide(problem_store);
    return problem_store;
}

}  // namespace grader::cli
