#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/output.hpp"
#include "runner/cache/cache.hpp"

namespace grader::cli {
namespace {

struct CacheOptions : OutputOptions {
    std::string action;
};

std::string usage_in_words(const runner::Cache::Usage& usage) {
    return fmt::format("{} and {}, {}", count_of(usage.records, "result"), count_of(usage.blobs, "file"),
                       format_size(usage.size));
}

Status cache_command(const CacheOptions& options) {
    const std::vector<std::string> actions = {"info", "path", "clear"};
    const std::string action = options.action.empty() ? "info" : options.action;
    if (std::ranges::count(actions, action) == 0) {
        throw InputError("cache", "unknown action " + in_quotes(action), suggestion(action, actions));
    }
    runner::Cache cache(runner::Cache::default_folder());
    const runner::Cache::Usage before = cache.usage();
    if (action == "clear") cache.clear();
    const runner::Cache::Usage now = action == "clear" ? cache.usage() : before;

    const std::string folder = output_style().line(cache.folder().native());
    if (options.json) {
        print(json_document({{"path", json_text(cache.folder().native())},
                             {"results", now.records},
                             {"files", now.blobs},
                             {"bytes", now.size},
                             {"limit_bytes", cache.limit()}}));
    } else if (action == "path") {
        print(folder + "\n");
    } else if (action == "info") {
        print(fmt::format("{}: {} of at most {}\n", folder, usage_in_words(now), format_size(cache.limit())));
    } else if (now.size == 0) {
        print(fmt::format("{}: removed {}\n", folder, usage_in_words(before)));
    } else {
        print(fmt::format("{}: removed all but {}, which a running grader uses or which cannot be removed\n",
                          folder, usage_in_words(now)));
    }
    return Status::done;
}

}  // namespace

void declare_cache(const Subcommand& program) {
    const auto [command, options] = program.add("cache", "Show the cache, or clear it", cache_command);
    command.value("ACTION", "info|path|clear", options.action, "The default is info");
}

}  // namespace grader::cli
