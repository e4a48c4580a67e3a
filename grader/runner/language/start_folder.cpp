#include "runner/language/start_folder.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "base/text.hpp"
#include "runner/language/file_tree.hpp"

namespace grader::runner {
namespace {

/// These limits bound the work on a source that is made to be costly.
constexpr std::size_t max_steps_up = 8;
constexpr std::size_t max_upward_paths = 64;

/// An UpwardPath starts with "..". For "../../data/x", `steps` is 2 and `rest` is "data/x".
struct UpwardPath {
    std::size_t steps = 0;
    std::string rest{};

    auto operator<=>(const UpwardPath&) const = default;
};

/// Reads the path at the start of `text`. Its parts may be separate literals, as in join("..", "data").
UpwardPath upward_path_at(std::string_view text) {
    UpwardPath path;
    while (text.starts_with("..") && path.steps < max_steps_up) {
        ++path.steps;
        text.remove_prefix(std::min(text.find_first_not_of("/\"'`, ", 2), text.size()));
    }
    text = text.substr(0, 256);
    path.rest = text.substr(0, text.find_first_of("\"'` ;)%{$*"));
    return path;
}

void add_upward_paths(const File& source, std::set<UpwardPath>& paths) {
    // A shell script needs no quotes around a path.
    const std::string_view openers = source.name.ends_with(".sh") ? "\"'` <>=" : "\"'`";
    for (std::string_view line : split_lines(source.content)) {
        line = trim(line);
        if (line.starts_with('#') || line.starts_with("//")) continue;
        for (auto at = line.find("..", 1); at != std::string_view::npos; at = line.find("..", at + 2)) {
            const std::size_t opener = at - (at > 2 && line.substr(at - 2, 2) == "./" ? 3 : 1);
            const bool is_whole_part =
                at + 2 == line.size() || line[at + 2] == '/' || line[at + 2] == line[opener];
            if (is_whole_part && contains(openers, line.substr(opener, 1)) && paths.size() < max_upward_paths)
                paths.insert(upward_path_at(line.substr(at)));
        }
    }
}

/// Returns whether a source file looks up its own path, as with Python's __file__. The paths in that file may
/// then be relative to the file, and not to the working folder.
bool asks_for_own_place(const File& source) {
    return std::ranges::any_of(Words{"__file__", "__dir", "dirname", "import.meta", "require"},
                               [&](const std::string& sign) { return contains(source.content, sign); });
}

/// Counts the paths that, when resolved from `folder`, are a prefix of one of `names`.
std::ptrdiff_t count_working_paths(const std::string& folder, const std::set<UpwardPath>& paths,
                                   const std::set<std::string>& names) {
    const Words above = folders_above(folder);
    return std::ranges::count_if(paths, [&](const UpwardPath& path) {
        if (path.steps >= above.size() || path.rest.empty()) return false;
        const std::string target = above[above.size() - 1 - path.steps] + path.rest;
        const auto found = names.lower_bound(target);
        return found != names.end() && found->starts_with(target);
    });
}

/// Lists the folders above `start` from the nearest on, and then new folders beneath each of them.
Words candidate_folders(const std::string& start, const std::set<UpwardPath>& paths) {
    Words folders = folders_above(start);
    std::ranges::reverse(folders);
    const std::size_t max_steps = paths.rbegin()->steps;
    for (std::string folder : Words(folders)) {
        for (std::size_t step = 0; step < max_steps; ++step) folders.push_back(folder += "build/");
    }
    // The first folder wins a tie, so the folders from which no path leaves the submission come first.
    std::ranges::stable_partition(
        folders, [&](const std::string& folder) { return folders_above(folder).size() > max_steps; });
    return folders;
}

}  // namespace

StartFolder start_folder_of(const Files& files, const std::string& start, const Recipe& recipe) {
    std::set<UpwardPath> paths;
    std::set<std::string> names;
    bool has_data = false;
    bool may_be_relative_to_source = false;
    for (const File& file : files) {
        names.insert(file.name);
        const bool is_code = recipe.is_source_or_header(file.name);
        has_data = has_data || !is_code;
        if (is_code) add_upward_paths(file, paths);
        may_be_relative_to_source = may_be_relative_to_source || (is_code && asks_for_own_place(file));
    }
    // In a program that has nothing to open, ".." is ordinary text, such as a row of a grid.
    if (paths.empty() || (!has_data && !contains(start, "/"))) return {};

    const Words folders = candidate_folders(start, paths);
    const auto score = [&](const std::string& folder) { return count_working_paths(folder, paths, names); };
    const std::string& best = *std::ranges::max_element(folders, {}, score);
    return {best, score(best) > 0 && !may_be_relative_to_source};
}

}  // namespace grader::runner
