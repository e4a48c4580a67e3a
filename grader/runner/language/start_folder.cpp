#include "runner/language/start_folder.hpp"

#include <algorithm>
#include <climits>
#include <filesystem>
#include <ranges>
#include <set>

#include "base/text.hpp"
#include "runner/language/file_tree.hpp"
#include "runner/language/tokens.hpp"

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

/// Adds the string literals that may be paths from the working folder. A literal after a comma, a plus or a
/// slash is left out, because it continues a path, as in join(here, "words.txt").
void add_leading_literals(const File& source, std::set<std::string>& literals) {
    const std::string code = without_comments(
        source.content, line_comment_mark(source.name) == "#" ? CommentStyle::python : CommentStyle::c);
    for (auto at = code.find_first_of("\"'", 1); at != std::string::npos;
         at = code.find_first_of("\"'", at)) {
        const std::size_t length = literal_length(std::string_view(code).substr(at));
        const std::size_t before = code.find_last_not_of(" \t\r\n", at - 1);
        if (length > 2 && length < PATH_MAX && before != std::string::npos &&
            !contains(",+/", code.substr(before, 1)))
            literals.insert(code.substr(at + 1, length - 2));
        at += length;
    }
}

}  // namespace

bool runs_in_own_folder(const Files& files, const std::string& start, const Recipe& recipe) {
    std::set<std::string> names;
    std::set<std::string> literals;
    bool knows_its_place = false;
    bool goes_up = false;
    for (const File& file : files) {
        names.insert(file.name);
        for (const std::string& folder : folders_above(file.name))
            names.insert({folder, folder.substr(0, folder.size() - 1)});
        if (!recipe.is_source(file.name)) continue;
        add_leading_literals(file, literals);
        knows_its_place = knows_its_place || asks_for_own_place(file);
        for (const char* sign :
             {"../", "..\"", "..'", ".parent.parent", ".parents", "dirname(os.path.dirname"})
            goes_up = goes_up || contains(file.content, sign);
    }
    const auto has_path_from = [&](const std::string& folder) {
        return std::ranges::any_of(literals, [&](const std::string& literal) {
            // A path to a file that the program makes still shows its folder.
            const std::string path =
                literal.substr(0, contains(literal, "/") ? literal.rfind('/') : literal.size());
            const auto exists = [&](const std::string& name) {
                return name.find_first_not_of("./") != std::string::npos &&
                       names.contains(std::filesystem::path(folder + name).lexically_normal());
            };
            return exists(literal) || exists(path);
        });
    };
    const Words above = folders_above(start);
    return knows_its_place && above.size() > 1 &&
           std::none_of(above.begin(), above.end() - 1, has_path_from) &&
           (!goes_up || has_path_from(above.back()));
}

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
