#include "language/toolchain.hpp"

#include <fcntl.h>
#include <glob.h>
#include <unistd.h>

#include <set>

#include "base/display.hpp"
#include "base/fd.hpp"
#include "base/files.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "exec/exec.hpp"

namespace grader {
namespace {

bool is_script(const fs::path& path) {
    const Fd file = try_open(AT_FDCWD, path, O_RDONLY);
    return file && read_at(file.get(), 0, 2) == "#!";
}

/// Even under /usr, a tool may be a link to one program that stands in for many, such as rustup.
bool may_be_a_shim(const fs::path& found, const fs::path& real) {
    return !is_within(real, "/usr") || is_script(real) ||
           !contains(real.filename().native(), found.filename().native());
}

/// Nothing for a stand-in that cannot work in the sandbox, or that does not say what it stands for.
std::optional<fs::path> real_tool(const Recipe& recipe, const fs::path& found) {
    std::error_code error;
    fs::path real = fs::canonical(found, error);
    if (!error && !recipe.locate.empty() && may_be_a_shim(found, real)) {
        real = fs::canonical(trim(output_of(found, recipe.locate).value_or("")), error);
        // Some tools can name only the folder that they are installed in.
        if (!error && fs::is_directory(real, error))
            real = fs::canonical(real / "bin" / found.filename(), error);
    }
    const fs::path name = real.filename();
    if (error || name == "ccache" || name == "sccache" || name == "distcc" || name == "icecc")
        return std::nullopt;
    // Some programs, such as clang++, go by the name that they are called by.
    const fs::path sibling = real.parent_path() / found.filename();
    return fs::canonical(sibling, error) == real && fs::read_symlink(sibling, error).is_relative() ? sibling
                                                                                                   : real;
}

/// The folder that the tool was installed into, unless that holds more than a toolchain.
fs::path installation_of(const fs::path& tool) {
    const fs::path prefix = tool.parent_path().parent_path();
    std::error_code error;
    const fs::path home = fs::canonical(environment_variable("HOME").value_or("/"), error);
    const bool is_personal = is_within(home, prefix) || prefix.filename() == ".local";
    const bool is_installation =
        tool.parent_path().filename() == "bin" && fs::is_directory(prefix / "lib", error);
    return is_installation && !is_personal ? prefix : fs::canonical(tool);
}

std::vector<fs::path> matches_of(const Words& patterns) {
    std::vector<fs::path> paths;
    for (const std::string& pattern : patterns) {
        glob_t found{};
        if (::glob(pattern.c_str(), 0, nullptr, &found) == 0) {
            paths.insert(paths.end(), found.gl_pathv, found.gl_pathv + found.gl_pathc);
        }
        ::globfree(&found);
    }
    return paths;
}

Toolchain describe_toolchain(const Recipe& recipe, const fs::path& tool, const Executor& executor) {
    Toolchain toolchain{&recipe, tool};
    toolchain.needs = matches_of(expand(recipe.expose, toolchain.placeholders()));
    toolchain.needs.push_back(installation_of(tool));
    toolchain.needs.push_back(tool);

    std::vector<fs::path> files = matches_of(expand(recipe.fingerprint, toolchain.placeholders()));
    files.push_back(tool);
    for (const fs::path& file : files) {
        std::error_code error;
        const bool is_readable = fs::is_regular_file(file, error) && ::access(file.c_str(), R_OK) == 0;
        toolchain.fingerprint =
            Digest::of_parts(toolchain.fingerprint, file.native(),
                             executor.digest_of(is_readable ? Blob::refer_to(file) : Blob()));
    }
    return toolchain;
}

}  // namespace

std::map<std::string, Words> Toolchain::placeholders() const {
    return {{"tool", {tool}},
            {"bin", {tool.parent_path()}},
            {"prefix", {tool.parent_path().parent_path()}},
            {"flags", recipe->flags}};
}

std::string Toolchain::version() const {
    const std::string said = recipe->version.empty() ? "" : output_of(tool, recipe->version).value_or("");
    // PyPy's own version is on its second line.
    const std::size_t lines = contains(said, "[PyPy") ? 2 : 1;
    return trim(said).empty() ? "build " + fingerprint.hex().substr(0, 8)
                              : join(split_words(first_lines(trim(said), lines)), " ");
}

std::vector<fs::path> find_on_path(const std::string& name) {
    std::vector<fs::path> found;
    const std::string folders = environment_variable("PATH").value_or("/usr/local/bin:/usr/bin:/bin");
    // Joining an absolute name to any folder gives that name.
    for (const std::string& folder : split(name.starts_with('/') ? "/" : folders, ':')) {
        const fs::path path = fs::path(folder) / name;
        std::error_code error;
        if (path.is_absolute() && fs::is_regular_file(path, error) && ::access(path.c_str(), X_OK) == 0) {
            found.push_back(path);
        }
    }
    return found;
}

void find_toolchains(const Recipe& recipe, const Executor& executor,
                     const std::function<bool(const Toolchain&)>& accept) {
    std::set<fs::path> offered;
    for (const fs::path& found : find_on_path(recipe.tool)) {
        const std::optional<fs::path> tool = real_tool(recipe, found);
        if (tool && offered.insert(*tool).second && accept(describe_toolchain(recipe, *tool, executor)))
            return;
    }
}

}  // namespace grader
