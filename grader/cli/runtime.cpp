#include "cli/runtime.hpp"

#include <unistd.h>

#include "base/log.hpp"

namespace grader::cli {

Runtime::Runtime(const Options& options)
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

std::filesystem::path Runtime::shelf_folder() {
    if (!cache_.is_writable())
        throw InputError(cache_.folder(), "cannot be written, and --queue keeps problems there",
                         "set $GRADER_CACHE_DIR to a folder that can");
    std::filesystem::path problem_store = cache_.hold_problem_store();
    // The cache is hidden already, but this may be a link that leads out of it.
    host_.hide(problem_store);
    return problem_store;
}

}  // namespace grader::cli
