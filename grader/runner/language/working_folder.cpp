#include "runner/language/working_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <map>
#include <ranges>
#include <set>

#include "base/files.hpp"
#include "base/text.hpp"
#include "runner/language/file_tree.hpp"
#include "runner/language/start_folder.hpp"
#include "runner/language/tokens.hpp"

namespace grader::runner {
namespace {

constexpr const char* launcher_name = ".start.py";
/// This key stands for a relative import among the names of imported packages.
constexpr const char* own_package = ".";

/// Imports maps each imported package to the names that follow it. Both "from app import util" and "import
/// app.util" map "app" to "util".
using Imports = std::map<std::string, std::set<std::string>>;

void add_imports(std::string_view source, Imports& imports) {
    const std::vector<std::string_view> tokens = code_tokens(source, CommentStyle::python);
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
        if (tokens[at] != "from" && tokens[at] != "import") continue;
        if (at > 0 && !contains(std::string_view(tokens[at - 1].end(), tokens[at].begin()), "\n")) continue;
        std::set<std::string>& members = imports[std::string(tokens[at + 1])];
        const bool goes_on = at + 3 < tokens.size() &&
                             (tokens[at + 2] == "." || (tokens[at] == "from" && tokens[at + 2] == "import"));
        if (goes_on) members.emplace(tokens[at + 3]);
    }
}

/// Returns the modules and packages that are directly in `folder`.
std::set<std::string> modules_in(const std::string& folder, const Files& files) {
    std::set<std::string> names;
    for (const File& file : files) {
        if (!file.name.starts_with(folder) || !file.name.ends_with(".py")) continue;
        names.insert(
            file.name.substr(folder.size(), file.name.find_first_of("./", folder.size()) - folder.size()));
    }
    return names;
}

/// Returns the name by which the code imports from its own top folder, or an empty text. With "util.py" at
/// the top, "import app.util" gives "app".
std::string name_of_top_package(const Imports& imports, const Files& files) {
    const std::set<std::string> own = modules_in("", files);
    for (const auto& [package, members] : imports) {
        const auto is_own = [&](const std::string& member) { return own.contains(member); };
        if (word_length(package) > 0 && package.size() <= NAME_MAX && !own.contains(package) &&
            std::ranges::any_of(members, is_own))
            return package;
    }
    return "";
}

std::string python_literal(std::string_view name) {
    std::string escaped;
    for (const char c : name) {
        escaped += is_name_character(c, "_./") ? std::string(1, c)
                                               : fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
    }
    return "os.fsdecode(b'" + escaped + "')";
}

bool imports_from_above(const std::string& start, const Imports& imports, const Files& files) {
    Words above = folders_above(start);
    above.pop_back();
    return std::ranges::any_of(above, [&](const std::string& folder) {
        return std::ranges::any_of(modules_in(folder, files),
                                   [&](const std::string& name) { return imports.contains(name); });
    });
}

/// Returns the folder that holds the outermost package around `start`, which must be in a subfolder.
std::string root_of_package(const std::string& start, const Files& files) {
    Words folders = folders_above(start);
    folders.pop_back();
    while (folders.size() > 1 && find_file(files, folders.back() + "__init__.py") != nullptr)
        folders.pop_back();
    return folders.back();
}

std::string launcher_for(const std::string& start, bool as_module, const Files& files) {
    std::string text = "import os, runpy, sys\ntop = sys.path[0]\n";
    const auto place = [](const std::string& name) {
        return "os.path.join(top, " + python_literal(name) + ")";
    };
    Words folders = folders_above(start);
    text += fmt::format("sys.path[0] = {}\n", place(folders.back()));
    folders.pop_back();
    for (const std::string& folder : folders | std::views::reverse)
        text += fmt::format("sys.path.append({})\n", place(folder));
    if (!as_module) return text + fmt::format("runpy.run_path({}, run_name='__main__')\n", place(start));
    const std::string root = root_of_package(start, files);
    const std::string module = fs::path(start.substr(root.size())).replace_extension();
    return text +
           fmt::format("sys.path.insert(0, {})\nrunpy.run_module({}, run_name='__main__', alter_sys=True)\n",
                       place(root), python_literal(replace_all(module, "/", ".")));
}

/// A CopyBudget adds copies of files to a tree, until they fill the room that a run may spend on copies.
class CopyBudget {
public:
    void add(FileTree& tree, File file) {
        // Even an empty file takes a page in the sandbox.
        const Bytes size = file.content.size() + 4 * KiB;
        if (size <= room_ && tree.add(std::move(file))) room_ -= size;
    }

private:
    Bytes room_ = 64 * MiB;
};

/// Returns `files` with the files of each folder above `start` copied to the top, under the names that are
/// still free there.
Files with_neighbours_at_top(const Files& files, const std::string& start) {
    FileTree tree(files);
    CopyBudget copies;
    const Words folders = folders_above(start);
    for (const std::string& folder : folders | std::views::drop(1) | std::views::reverse) {
        for (const File& file : files) {
            if (file.name.starts_with(folder))
                copies.add(tree, {file.name.substr(folder.size()), file.executable, file.content});
        }
    }
    return tree.take();
}

/// Moves the files of `view` into the start folder, and adds the files of `built` at their original paths.
Files nested_in(const StartFolder& folder, const Files& view, const Files& built, const Files& handed_in,
                const Recipe& recipe) {
    FileTree tree;
    for (const File& file : view) {
        // An author who was in "src" meant "src/words.txt" by "words.txt", even if the top has such a file
        // too. A source, or a file that the compiler made, is never replaced.
        const File* own = folder.is_certain ? find_file(handed_in, folder.name + file.name) : nullptr;
        const bool is_replaced = own != nullptr && !recipe.is_source_or_header(file.name) &&
                                 std::ranges::count(handed_in, file) > 0;
        tree.add(is_replaced ? *own : File{folder.name + file.name, file.executable, file.content});
    }
    CopyBudget copies;
    for (const File& file : built) copies.add(tree, file);
    return tree.take();
}

/// Leaves the program's files where they are, and starts it in the folder of `start`. That folder also gets
/// copies of the files around it, for a path from the top that the source computes.
void start_in_folder_of(const std::string& start, Program& program) {
    const Files built = unpack(program.files.view());
    program.start_folder = folder_of_file(start);
    FileTree tree(built);
    CopyBudget copies;
    for (const File& file : with_neighbours_at_top(built, start))
        copies.add(tree, {program.start_folder + file.name, file.executable, file.content});
    program.files = Blob(pack(tree.take()));
    for (const char c : start) program.path_to_entry += c == '/' ? "../" : "";
}

}  // namespace

void arrange_working_folder(Program& program, const std::string& start, const Files& handed_in,
                            const Recipe& recipe) {
    if (recipe.entry_point == EntryPointKind::file && runs_in_own_folder(handed_in, start, recipe))
        return start_in_folder_of(start, program);
    const StartFolder folder = start_folder_of(handed_in, start, recipe);
    if (folder.name.empty() && !contains(start, "/")) return;
    const Files built = unpack(program.files.view());
    Files view = with_neighbours_at_top(built, start);
    if (!folder.name.empty()) view = nested_in(folder, view, built, handed_in, recipe);
    program.files = Blob(pack(std::move(view)));
    program.start_folder = folder.name;
}

void show_resources_in_package(Program& program, const std::string& start) {
    fs::path package = fs::path(replace_all(program.entry_point, ".", "/")).parent_path();
    fs::path home = fs::path(start).parent_path();
    while (!package.empty() && package.filename() == home.filename()) {
        package = package.parent_path();
        home = home.parent_path();
    }
    if (package.empty()) return;
    const Files files = unpack(program.files.view());
    FileTree tree(files);
    const std::string folder = home / "";
    for (const File& file : files) {
        if (file.name.starts_with(folder) && !file.name.ends_with(".class") && !file.name.ends_with(".jar"))
            tree.add({package / file.name.substr(folder.size()), file.executable, file.content});
    }
    program.files = Blob(pack(tree.take()));
}

void start_within_python_package(Program& program) {
    Files files = unpack(program.files.view());
    std::string start = program.entry_point;
    const File* start_file = find_file(files, start);
    if (files.size() == 1 || start_file == nullptr) return;
    Imports imports;
    add_imports(start_file->content, imports);
    const bool as_module = imports.contains(own_package);
    for (const File& file : files) {
        if (file.name.ends_with(".py")) add_imports(file.content, imports);
    }
    std::string package = name_of_top_package(imports, files);
    if (package.empty() && as_module && !contains(start, "/")) package = "submission";
    if (!package.empty()) {
        FileTree tree(files);
        for (const File& file : files) tree.add({package + "/" + file.name, file.executable, file.content});
        files = tree.take();
        start = package + "/" + start;
    } else if (!as_module && !imports_from_above(start, imports, files)) {
        return;
    }
    FileTree tree(files);
    if (!tree.add({launcher_name, false, launcher_for(start, as_module, files)})) return;
    program.files = Blob(pack(tree.take()));
    program.entry_point = launcher_name;
}

}  // namespace grader::runner
