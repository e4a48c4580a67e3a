#include "runner/language/toolchain.hpp"

#include <fcntl.h>
#include <glob.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/fd.hpp"
#include "base/files.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "runner/exec/exec.hpp"
#include "runner/language/libraries.hpp"

namespace grader::runner {
namespace {

bool is_script(const fs::path& path) {
    const Fd file = try_open(AT_FDCWD, path, O_RDONLY);
    return file && read_at(file.get(), 0, 2) == "#!";
}

bool is_in_virtual_environment(const fs::path& tool) {
    std::error_code error;
    return tool.is_absolute() && fs::exists(tool.parent_path().parent_path() / "pyvenv.cfg", error);
}

/// Returns "VARIABLE=version" for the nearest version file, such as .python-version. A version manager's shim
/// cannot find that file itself. The shim is started in "/", because the current folder may be a student's.
std::optional<std::string> chosen_version(const Recipe& recipe) {
    const auto& [name, variable] = recipe.version_file;
    if (name.empty() || environment_variable(variable.c_str())) return std::nullopt;
    std::error_code error;
    for (fs::path folder = fs::current_path(error); folder.has_relative_path();
         folder = folder.parent_path()) {
        if (!fs::is_regular_file(folder / name, error)) continue;
        const Words words = split_words(decode_text(try_read(AT_FDCWD, folder / name).value_or("")));
        // Only a plain name is accepted, because a path would let the file choose a program to run outside
        // the sandbox.
        const auto is_plain = [](char c) { return is_name_character(c, "_.-"); };
        if (words.empty() || words[0].starts_with('.') || !std::ranges::all_of(words[0], is_plain)) break;
        return variable + "=" + words[0];
    }
    return std::nullopt;
}

/// Asks a shim for the path of the real program. The path is empty if the shim does not say.
fs::path ask_for_location(const Recipe& recipe, const fs::path& shim) {
    const std::optional<std::string> version = chosen_version(recipe);
    Words arguments = recipe.locate;
    if (version) arguments.insert(arguments.begin(), {*version, shim});
    return trim(output_of(version ? "/usr/bin/env" : shim, arguments).value_or(""));
}

/// Even under /usr, a tool may be a symlink to one program that stands in for many, such as rustup.
bool may_be_a_shim(const fs::path& found, const fs::path& real) {
    return is_in_virtual_environment(found) || !is_within(real, "/usr") || is_script(real) ||
           !contains(real.filename().native(), found.filename().native());
}

/// Returns the program behind `found`. Returns nothing for a compiler cache, which cannot work in the
/// sandbox, and for a shim that does not name its program.
std::optional<fs::path> real_tool(const Recipe& recipe, const fs::path& found) {
    std::error_code error;
    fs::path real = fs::canonical(found, error);
    if (!error && !recipe.locate.empty() && may_be_a_shim(found, real)) {
        fs::path located = ask_for_location(recipe, found);
        // Python finds its virtual environment only by the symlink through which it is started.
        if (is_in_virtual_environment(located)) return located;
        real = fs::canonical(located, error);
        // Some tools can name only the folder that they are installed in.
        if (!error && fs::is_directory(real, error))
            real = fs::canonical(real / "bin" / found.filename(), error);
    }
    const fs::path name = real.filename();
    if (error || name == "ccache" || name == "sccache" || name == "distcc" || name == "icecc")
        return std::nullopt;
    // Some programs, such as clang++, behave according to the name that they are called by.
    const fs::path sibling = real.parent_path() / found.filename();
    return fs::canonical(sibling, error) == real && fs::read_symlink(sibling, error).is_relative() ? sibling
                                                                                                   : real;
}

bool holds_home_folder(const fs::path& folder) {
    std::error_code error;
    return is_within(fs::canonical(environment_variable("HOME").value_or("/"), error), folder);
}

/// Returns the folder that the tool was installed into. If that folder holds more than a toolchain, as a home
/// folder does, returns only the tool's path.
fs::path installation_of(const fs::path& tool) {
    const fs::path prefix = tool.parent_path().parent_path();
    std::error_code error;
    const bool is_personal = holds_home_folder(prefix) || prefix.filename() == ".local";
    const bool is_installation =
        tool.parent_path().filename() == "bin" && fs::is_directory(prefix / "lib", error);
    return is_installation && !is_personal ? prefix : fs::canonical(tool, error);
}

/// Returns the environment's standard subfolders and the Python behind it. The environment's top folder is
/// left out, because it may be a project's folder.
std::vector<fs::path> needs_of_virtual_environment(const fs::path& tool) {
    const fs::path prefix = tool.parent_path().parent_path();
    std::vector<fs::path> needs;
    for (const char* part : {"pyvenv.cfg", "bin", "lib", "lib64", "share"}) needs.push_back(prefix / part);
    std::vector<fs::path> pythons;
    std::error_code error;
    for (fs::path link = tool; fs::exists(link, error) && fs::is_symlink(link, error);) {
        link = (link.parent_path() / fs::read_symlink(link, error)).lexically_normal();
        if (std::ranges::count(pythons, link) > 0) break;
        pythons.push_back(link);
    }
    pythons.push_back(fs::canonical(tool, error));
    const std::string settings = try_read(AT_FDCWD, prefix / "pyvenv.cfg").value_or("");
    for (const std::string_view line : split_lines(settings)) {
        if (line.starts_with("home"))
            pythons.push_back(trim(line.substr(line.find('=') + 1)) / tool.filename());
    }
    for (const fs::path& python : pythons) {
        if (!is_in_virtual_environment(python)) needs.insert(needs.end(), {python, installation_of(python)});
    }
    return needs;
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

/// The tool prints a path or a "NAME=value" on each line.
void ask_for_libraries(Toolchain& toolchain) {
    const Words& question = toolchain.recipe->locate_libraries;
    const std::string answer = question.empty() ? "" : output_of(toolchain.tool, question).value_or("");
    for (const std::string_view line : split_lines(answer)) {
        if (line.starts_with('/')) {
            if (!holds_home_folder(normal_path(line))) toolchain.library_paths.push_back(normal_path(line));
        } else if (contains(line, "=")) {
            toolchain.library_variables.emplace_back(line);
        }
    }
}

std::vector<fs::path> all_library_paths(const Toolchain& toolchain) {
    std::vector<fs::path> paths = toolchain.library_paths;
    for (const Words* patterns : {&toolchain.recipe->libraries, &toolchain.recipe->expose})
        std::ranges::move(matches_of(expand(*patterns, toolchain.placeholders())), std::back_inserter(paths));
    // "{prefix}/include" is often "/usr/include" again.
    std::ranges::sort(paths);
    paths.erase(std::ranges::unique(paths).begin(), paths.end());
    return paths;
}

Toolchain describe_toolchain(const Recipe& recipe, const fs::path& tool, const Executor& executor) {
    Toolchain toolchain{&recipe, tool};
    ask_for_libraries(toolchain);
    toolchain.stamp = toolchain.stamp_now();
    std::vector<fs::path>& needs = toolchain.needs;
    needs = is_in_virtual_environment(tool) ? needs_of_virtual_environment(tool)
                                            : std::vector{installation_of(tool), tool};
    for (const fs::path& path : all_library_paths(toolchain)) {
        std::error_code error;
        needs.insert(needs.end(), {path, fs::canonical(path, error)});
    }
    std::erase_if(needs, [](const fs::path& path) {
        std::error_code error;
        return !path.is_absolute() || !fs::exists(path, error);
    });

    std::vector<fs::path> files = matches_of(expand(recipe.fingerprint, toolchain.placeholders()));
    files.push_back(tool);
    for (const fs::path& file : files) {
        std::error_code error;
        const bool is_readable = fs::is_regular_file(file, error) && ::access(file.c_str(), R_OK) == 0;
        toolchain.installation =
            Digest::of_parts(toolchain.installation, file.native(),
                             executor.digest_of(is_readable ? Blob::refer_to(file) : Blob()));
    }
    toolchain.fingerprint = Digest::of_parts(toolchain.installation, toolchain.stamp);
    return toolchain;
}

}  // namespace

std::map<std::string, Words> Toolchain::placeholders() const {
    return {{"tool", {tool}},
            {"bin", {tool.parent_path()}},
            {"prefix", {tool.parent_path().parent_path()}},
            {"flags", recipe->flags}};
}

Digest Toolchain::stamp_now() const {
    std::vector<fs::path> paths = all_library_paths(*this);
    paths.push_back(tool);
    return stamp_of_libraries(paths);
}

bool Toolchain::is_python_environment() const {
    std::error_code error;
    return is_in_virtual_environment(tool) ||
           (recipe->python_packages && fs::exists(tool.parent_path().parent_path() / "conda-meta", error));
}

Words Toolchain::environment(const std::map<std::string, Words>& values) const {
    Words variables = expand(recipe->environment, values);
    variables.insert(variables.end(), library_variables.begin(), library_variables.end());
    variables.emplace_back(online_judge_variable);
    return variables;
}

std::string Toolchain::path_variable() const {
    return "PATH=" + tool.parent_path().native() + ":/usr/local/bin:/usr/bin:/bin";
}

std::string Toolchain::version() const {
    const std::string said = recipe->version.empty() ? "" : output_of(tool, recipe->version).value_or("");
    // PyPy's own version is on its second line.
    const std::size_t lines = contains(said, "[PyPy") ? 2 : 1;
    return trim(said).empty() ? "build " + installation.hex().substr(0, 8)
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

}  // namespace grader::runner
