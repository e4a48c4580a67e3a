#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/text.hpp"
#include "cache/cache.hpp"
#include "cli/output.hpp"
#include "report/json.hpp"

namespace grader {

Status cache_command(const Options& options) {
    const std::vector<std::string> actions = {"info", "path", "clear"};
    const std::string action = options.cache_action.empty() ? "info" : options.cache_action;
    if (std::ranges::count(actions, action) == 0) {
        throw InputError("cache", "unknown action " + in_quotes(action), suggestion(action, actions));
    }
    const Cache cache(Cache::default_folder());
    const Cache::Usage before = cache.usage();
    if (action == "clear") cache.clear();

    const std::string folder = output_style().line(cache.folder().native());
    if (options.json) {
        const Cache::Usage now = action == "clear" ? cache.usage() : before;
        print(json_document({{"path", json_text(cache.folder().native())},
                             {"results", now.records},
                             {"files", now.blobs},
                             {"bytes", now.size}}));
    } else if (action == "path") {
        print(folder + "\n");
    } else {
        print(fmt::format("{}: {}{} and {}, {}\n", folder, action == "clear" ? "removed " : "",
                          count_of(before.records, "result"), count_of(before.blobs, "file"),
                          format_size(before.size)));
    }
    return Status::done;
}

}  // namespace grader
