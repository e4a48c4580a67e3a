#include "runner/language/access.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "runner/exec/exec.hpp"

namespace grader::runner {
namespace {

bool is_closed_folder(const fs::path& path, fs::perms needed) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    return fs::is_directory(status) && (status.permissions() & needed) != needed;
}

/// Returns the command that would open `path` to other users, or an empty list if it is open already.
Words command_that_opens(const fs::path& path) {
    if (is_closed_folder(path, fs::perms::others_read | fs::perms::others_exec))
        return {"chmod", "-R", "o+rX", path};
    Words command;
    for (fs::path above = path.parent_path(); above.has_relative_path(); above = above.parent_path()) {
        if (is_closed_folder(above, fs::perms::others_exec)) command.push_back(above);
    }
    if (!command.empty()) command.insert(command.begin(), {"chmod", "o+x"});
    return command;
}

}  // namespace

std::optional<std::string> access_failure(const Toolchain& toolchain, Executor& executor,
                                          const std::stop_token& stop) {
    if (::geteuid() != 0) return std::nullopt;
    RunRequest request;
    Words& command = request.command.arguments;
    for (const fs::path& path : toolchain.needs) {
        // A private folder under /usr is someone's own library, and no reason to refuse a whole language.
        if (!is_within(path, "/usr") && !command_that_opens(path).empty()) command.push_back(path);
    }
    if (command.empty()) return std::nullopt;

    // Permission bits alone do not decide, since a bind mount in the sandbox bypasses a path's parent
    // folders. So the paths are tried in a real sandbox.
    command.insert(
        command.begin(),
        {"/bin/sh", "-c", R"(for path; do test -r "$path" || exec printf %s "$path"; done)", "sh"});
    const std::string unreadable(executor.run_once(request, stop).output.view());
    if (unreadable.empty()) return std::nullopt;
    return fmt::format(
        "{} cannot be used: grader was started as root, so programs run as another user, who cannot read {}\n"
        "to allow that, run: {}\n"
        "or start grader as an ordinary user, or use a {} that is installed elsewhere",
        toolchain.tool.native(), unreadable, shell_command(command_that_opens(unreadable)),
        toolchain.recipe->tool);
}

}  // namespace grader::runner
